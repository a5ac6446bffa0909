import type { ReactNode } from 'react';
import {
  CAUSE_COLORS,
  CAUSE_NAMES,
  displayName,
  explainProblem,
  formatPercent,
  percentOf,
  type TruthCause,
} from '../../../engine/index.ts';
import { getAspect } from '../../session/plan.ts';
import { Swatch } from '../../ui/index.ts';
import { Remedies } from '../remedies/index.ts';
import type { Traced } from './truth.ts';

interface CauseRowProps {
  traced: Traced;
  cause: TruthCause;
  /** An outdated result offers no cure. */
  outdated?: boolean;
  /** Called before the cure's button is removed, so that the focus can be moved. */
  onCured(): void;
}

/** The explanation and the cures are those of the light that has the most wrong pixels of this cause. */
export function CauseRow({ traced: { truth, scene, limits }, cause, outdated, onCured }: CauseRowProps): ReactNode {
  const count = truth.causes[cause];
  const { lightId, evidence } = truth.lights.reduce((a, b) => (b.causes[cause] > a.causes[cause] ? b : a));
  const problem = { lightId, cause, evidence: evidence[cause] };
  const light = scene.lights.find(({ id }) => id === lightId);
  const meaning = explainProblem(scene, { ...problem, aspect: getAspect() });
  const none = <span className="dim">{cause === 'texels' ? 'No larger map fits.' : 'No setting helps.'}</span>;
  return (
    <tr className={count === 0 ? 'dim' : undefined}>
      <th scope="row" title={meaning}>
        <span className="row">
          <Swatch color={CAUSE_COLORS[cause]} />
          {CAUSE_NAMES[cause]}
          {count > 0 && truth.lights.length > 1 && light && (
            <span className="truth-light dim truncate">{displayName(light)}</span>
          )}
        </span>
      </th>
      <td className="number">{formatPercent(percentOf(count, truth))}</td>
      <td className="truth-meaning dim">{meaning}</td>
      <td>
        {count > 0 && !outdated && (
          <div className="row">
            <Remedies scene={scene} limits={limits} {...problem} compact fallback={none} onCured={onCured} />
          </div>
        )}
      </td>
    </tr>
  );
}
