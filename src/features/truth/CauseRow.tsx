import { Wrench } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import {
  CAUSE_NAMES,
  displayName,
  formatPercent,
  percentOf,
  remedyFor,
  type TruthCause,
} from '../../../engine/index.ts';
import { edit } from '../../editor/document.ts';
import { Button, Swatch, Tooltip } from '../../ui/index.ts';
import { tuneLight } from '../tune/tune.ts';
import { CAUSE_STYLES } from './causes.ts';
import type { Traced } from './truth.ts';

interface CauseRowProps {
  traced: Traced;
  cause: TruthCause;
  /** An outdated result offers no cure. */
  outdated?: boolean;
  /** Called before the cure's button is removed, so that the focus can be moved. */
  onCured(): void;
}

export function CauseRow({ traced, cause, outdated, onCured }: CauseRowProps): ReactNode {
  const { truth } = traced;
  const count = truth.causes[cause];
  const { color, meaning } = CAUSE_STYLES[cause];
  return (
    <tr className={count === 0 ? 'dim' : undefined}>
      <th scope="row" title={meaning}>
        <span className="row">
          <Swatch color={color} />
          {CAUSE_NAMES[cause]}
        </span>
      </th>
      <td className="number">{formatPercent(percentOf(count, truth))}</td>
      <td className="truth-meaning dim">{meaning}</td>
      <td>{count > 0 && !outdated && <Cure traced={traced} cause={cause} onCured={onCured} />}</td>
    </tr>
  );
}

/** The cure for the light that has the most wrong pixels of this cause. */
function Cure({ traced: { truth, scene, limits }, cause, onCured }: CauseRowProps): ReactNode {
  const worst = truth.lights.reduce((a, b) => (b.causes[cause] > a.causes[cause] ? b : a));
  const remedy = useMemo(() => remedyFor(scene, limits, worst, cause), [scene, limits, worst, cause]);
  const light = scene.lights.find(({ id }) => id === worst.lightId);
  const cure = (): void => {
    onCured();
    if (remedy === 'tune') tuneLight(worst.lightId);
    else if (remedy) edit(remedy.label, remedy.apply);
  };
  return (
    <span className="row">
      {remedy ? (
        <Tooltip content={remedy !== 'tune' && remedy.effect}>
          <Button icon={Wrench} ignoresDoubleClick onClick={cure}>
            {remedy === 'tune' ? 'Tune the biases' : remedy.label}
          </Button>
        </Tooltip>
      ) : (
        <span className="dim">{cause === 'texels' ? 'No larger map fits.' : 'No setting helps.'}</span>
      )}
      {truth.lights.length > 1 && light && <span className="dim">{displayName(light)}</span>}
    </span>
  );
}
