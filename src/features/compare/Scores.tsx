import type { ReactNode } from 'react';
import { admitShadows, formatBytes, formatPercent, rulesOf, type Variant } from '../../../engine/index.ts';
import { getAspect } from '../../session/plan.ts';
import type { Still } from '../../session/stills.ts';

interface ScoresProps {
  sides: Variant[];
  /** Put before each side's rules. */
  names?: string[];
  /** Absent until the sides are traced. */
  wrong?: Still['wrong'][];
}

/** What each engine's shadows cost, and how much of them is wrong. Only lights with maps are judged, so they are counted. */
export function Scores({ sides, names, wrong }: ScoresProps): ReactNode {
  return (
    <ul className="compare-scores" aria-label="Wrong pixels and bytes">
      {[...sides.entries()].map(([index, { scene, limits }]) => {
        const { sources, allocatedBytes } = admitShadows(scene, limits, getAspect());
        const percent = wrong?.[index];
        return (
          <li key={index}>
            <span>
              {names && `${names[index]}: `}
              {rulesOf(scene).presentation.title}
            </span>{' '}
            <span className="dim">
              {sources.length} {sources.length === 1 ? 'source' : 'sources'}
            </span>{' '}
            <strong>{describeWrong(percent)}</strong> <strong>{formatBytes(allocatedBytes)}</strong>
          </li>
        );
      })}
    </ul>
  );
}

function describeWrong(percent: Still['wrong']): string {
  if (percent === undefined) return 'Not traced';
  return percent === null ? 'No pixel tested' : `${formatPercent(percent)} wrong`;
}
