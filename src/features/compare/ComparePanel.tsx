import { Columns2, Fullscreen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatBytes } from '../../../engine/index.ts';
import { useGpu } from '../../session/gpu.ts';
import { Callout, Dialog, EmptyState, IconButton, Progress } from '../../ui/index.ts';
import { Differences } from './Differences.tsx';
import { differInRules } from './drawPair.ts';
import { describeDifference, PicturePair } from './PicturePair.tsx';
import { SameCamera } from './SameCamera.tsx';
import { Scores } from './Scores.tsx';
import { SideSelects } from './SideSelects.tsx';
import { Snapshots } from './Snapshots.tsx';
import { type Comparison, useComparisonResult } from './useComparisonResult.ts';

const NAMES: [string, string] = ['A', 'B'];

export default function ComparePanel(): ReactNode {
  const [large, setLarge] = useState(false);
  const { lists, pictures } = useComparisonResult();
  const busy = lists.pending || pictures.pending;
  const error = lists.error ?? pictures.error;

  const panel = (
    <div className="compare" aria-busy={busy}>
      <div className="row">
        <SideSelects />
        <Snapshots />
        {!large && <IconButton icon={Fullscreen} label="Compare in a large window" onClick={() => setLarge(true)} />}
      </div>
      {error && <Callout tone="error">{error}</Callout>}
      {lists.value?.settings.length === 0 && (
        <EmptyState icon={Columns2} title="A and B are the same">
          Take a snapshot and then edit, or choose two settings, two engines’ rules or two adapters.
          <SameCamera />
        </EmptyState>
      )}
      {!!lists.value?.settings.length && (
        <div className="compare-body">
          {pictures.value ? (
            <PicturePair pictures={pictures.value} names={NAMES}>
              <SameCamera />
            </PicturePair>
          ) : (
            <EmptyState title={busy ? 'Drawing A and B…' : 'No pictures without a GPU'} />
          )}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus */}
          <section className="compare-lists stack" aria-label="What differs" tabIndex={0}>
            {differInRules(lists.value.sides) && (
              <Scores sides={lists.value.sides} names={NAMES} wrong={busy ? undefined : pictures.value?.wrong} />
            )}
            <p role="status">
              {!differInRules(lists.value.sides) && <Bytes bytes={lists.value.bytes} />}{' '}
              {pictures.value && !busy && describeDifference(pictures.value.difference)}
            </p>
            {busy && <Progress label="Drawing" />}
            <UndrawableNote sides={lists.value.sides} />
            <Differences label="Setting" names={NAMES} rows={lists.value.settings} />
            <Differences label="Plan" names={NAMES} rows={lists.value.plan} />
          </section>
        </div>
      )}
    </div>
  );
  if (!large) return panel;
  return (
    <Dialog title="Compare" width={1600} onClose={() => setLarge(false)}>
      <div className="compare-large">{panel}</div>
    </Dialog>
  );
}

function Bytes({ bytes: [a, b] }: { bytes: number[] }): ReactNode {
  return (
    <strong>
      Maps: A {formatBytes(a)}, B {formatBytes(b)}.
    </strong>
  );
}

function UndrawableNote({ sides }: Pick<Comparison, 'sides'>): ReactNode {
  const present = useGpu(({ adapter }) => adapter?.limits.maxSampledTexturesPerShaderStage ?? Infinity);
  const above = NAMES.filter((_, index) => sides[index].limits.maxSampledTexturesPerShaderStage > present);
  return (
    above.length > 0 && (
      <Callout tone="warning">
        This adapter has {present} sampled textures, so {above.join(' and ')} can be planned but only drawn with{' '}
        {present}.
      </Callout>
    )
  );
}
