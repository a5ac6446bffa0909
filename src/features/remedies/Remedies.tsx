import { Wrench } from 'lucide-react';
import { type ReactNode, useId, useMemo } from 'react';
import { findRemedies, type PlanLimits, type Problem, type Remedy, type Scene } from '../../../engine/index.ts';
import { edit } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { select } from '../../editor/selection.ts';
import { useGpu } from '../../session/gpu.ts';
import { Button } from '../../ui/index.ts';
import { tuneLight } from '../tune/index.ts';
import './remedies.css';

interface RemediesProps extends Problem, ButtonsProps {
  scene: Scene;
  limits: PlanLimits;
}

interface ButtonsProps {
  /** Each effect is a tooltip, for a table that has one line a problem. */
  compact?: boolean;
  /** Shown if there is no remedy. */
  fallback?: ReactNode;
  /** Called before the button is removed, so that the focus can be moved. */
  onCured(): void;
}

function run(remedy: Remedy): void {
  if ('apply' in remedy) edit(remedy.label, remedy.apply);
  else if (remedy.tool === 'tune') tuneLight(remedy.subject.id);
  else {
    select(remedy.subject);
    if (remedy.tool !== 'inspector') showTab(remedy.tool);
  }
}

/** A button for each remedy of a problem, beside what comes of it. */
export function Remedies({ scene, limits, lightId, cause, evidence, ...rest }: RemediesProps): ReactNode {
  const aspect = useGpu((gpu) => gpu.aspect ?? undefined);
  const remedies = useMemo(
    () => findRemedies(scene, limits, { lightId, cause, evidence, aspect }),
    [scene, limits, lightId, cause, evidence, aspect],
  );
  return <RemedyButtons remedies={remedies} {...rest} />;
}

export function RemedyButtons({
  remedies,
  compact,
  fallback,
  onCured,
}: ButtonsProps & { remedies: Remedy[] }): ReactNode {
  const id = useId();
  if (remedies.length === 0) return fallback;
  return remedies.map((remedy, place) => (
    <div key={remedy.label} className="cure row wrap">
      <Button
        icon={Wrench}
        ignoresDoubleClick
        title={compact && 'effect' in remedy ? remedy.effect : undefined}
        aria-describedby={'effect' in remedy ? `${id}-${place}` : undefined}
        onClick={() => {
          onCured();
          run(remedy);
        }}
      >
        {remedy.label}
      </Button>
      {'effect' in remedy && (
        <span id={`${id}-${place}`} className="dim" hidden={compact}>
          {remedy.effect}
        </span>
      )}
    </div>
  ));
}
