import type { ReactNode } from 'react';
import { rulesOf, type Variant } from '../../../engine/index.ts';
import { closeDialog } from '../../editor/dialogs.ts';
import { edit } from '../../editor/document.ts';
import { Button, Callout, EmptyState, Progress } from '../../ui/index.ts';
import { PicturePair, Scores } from '../compare/index.ts';
import type { Conversion } from './useConversion.ts';

/** The converted scene's picture against the present one, with the wrong pixels and bytes of each. */
export function ConversionResult({ source, conversion }: { source: Variant; conversion: Conversion }): ReactNode {
  const { value, pending, error, progress } = conversion;
  if (error) return <Callout tone="error">The settings could not be converted and tuned: {error}</Callout>;
  if (pending || !value) {
    return (
      <EmptyState title={progress < 1 ? 'Tuning under the other engine’s rules…' : 'Drawing the result…'}>
        <Progress label="Tuning" value={progress} />
      </EmptyState>
    );
  }
  const { scene, pictures } = value;
  const [from, to] = [source.scene, scene].map((each) => rulesOf(each).presentation.title);
  function adopt(): void {
    edit(`Convert to ${to}`, (now) => ({ ...now, settings: scene.settings, lights: scene.lights }));
    closeDialog();
  }
  return (
    <section className="export-conversion" aria-label="The converted shadows">
      {pictures ? (
        <PicturePair pictures={pictures} names={[from, to]} />
      ) : (
        <EmptyState title="Converted, but not tuned">Tuning and the picture need a GPU.</EmptyState>
      )}
      <div className="stack">
        <Scores sides={[source, { ...source, scene }]} wrong={pictures?.wrong} />
        <p className="dim">
          The settings were converted from {from}’s{value.tuned && ' and tuned in this view'}. The code below carries
          them.
        </p>
        <div>
          <Button onClick={adopt}>Use them in the editor</Button>
        </div>
      </div>
    </section>
  );
}
