import { Wrench } from 'lucide-react';
import { type ReactNode, useId, useMemo } from 'react';
import { findCures } from '../../../engine/index.ts';
import { edit } from '../../editor/document.ts';
import type { Planned } from '../../session/steadyPlan.ts';
import { Button } from '../../ui/index.ts';

interface CuresProps {
  planned: Planned;
  lightId: string;
  /** The button is about to go, so the focus needs another home. */
  onCured(): void;
}

export function Cures({ planned: { scene, plan }, lightId, onCured }: CuresProps): ReactNode {
  const cures = useMemo(() => findCures(scene, plan.limits, lightId), [scene, plan, lightId]);
  const id = useId();
  return cures.map(({ label, effect, apply }, place) => (
    <div key={label} className="cure row wrap">
      <Button
        icon={Wrench}
        ignoresDoubleClick
        aria-describedby={`${id}-${place}`}
        onClick={() => {
          onCured();
          edit(label, apply);
        }}
      >
        {label}
      </Button>
      <span id={`${id}-${place}`} className="dim">
        {effect}
      </span>
    </div>
  ));
}
