import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { displayName } from '../../engine/index.ts';
import { useScene } from '../editor/document.ts';
import { freezeCamera, setView, useView } from '../editor/view.ts';
import { useGpu } from '../session/gpu.ts';
import { setLookThrough } from '../session/lookThrough.ts';
import { useReport } from '../session/report.ts';
import { Button, Callout, type Tone } from '../ui/index.ts';

const MAX_WARNINGS = 3;

function Banner({
  tone,
  action,
  children,
}: {
  tone?: Tone;
  action?: [string, () => void];
  children: ReactNode;
}): ReactNode {
  return (
    <div className="card">
      <Callout tone={tone}>
        <span className="row">
          <span className="grow">{children}</span>
          {action && <Button onClick={action[1]}>{action[0]}</Button>}
        </span>
      </Callout>
    </div>
  );
}

/** Says when the picture is not simply the scene as planned. */
export function Banners(): ReactNode {
  const wanted = useView(({ profile }) => profile.maxSampledTexturesPerShaderStage ?? 0);
  const present = useGpu(({ adapter }) => adapter?.limits.maxSampledTexturesPerShaderStage ?? Infinity);
  const frozen = useView(({ viewCamera }) => viewCamera !== null);
  const paused = useView((view) => view.paused);
  const throughId = useView(({ lookThrough }) => lookThrough?.lightId);
  const through = useScene(({ lights }) => lights.find(({ id }) => id === throughId));
  const waiting = useReport(({ report }) => report?.ledger.waiting.some((id) => id === throughId));
  const warnings = useReport(useShallow(({ report }) => [...new Set(report?.warnings)]));
  return (
    <div className="viewport-banners stack" role="status">
      {wanted > present && (
        <Banner tone="warning">
          A limit of {wanted} textures is planned but not drawn. This adapter has {present}, and the picture shows that.
        </Banner>
      )}
      {through && (
        <Banner action={['Back to the camera', () => setLookThrough(undefined)]}>
          {waiting ? `${displayName(through)} is waiting for its map.` : `Looking through ${displayName(through)}.`}
        </Banner>
      )}
      {frozen && (
        <Banner action={['Unfreeze', () => freezeCamera(false)]}>The frozen camera drives the shadows.</Banner>
      )}
      {paused && <Banner action={['Resume', () => setView({ paused: false })]}>Frames are paused.</Banner>}
      {warnings.slice(0, MAX_WARNINGS).map((warning) => (
        <Banner key={warning} tone="warning">
          {warning}
        </Banner>
      ))}
      {warnings.length > MAX_WARNINGS && <Banner tone="warning">And {warnings.length - MAX_WARNINGS} more.</Banner>}
    </div>
  );
}
