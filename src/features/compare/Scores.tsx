import type { ReactNode } from 'react';
import { admitShadows, formatBytes, formatPercent, rulesOf, type Variant } from '../../../engine/index.ts';
import type { Still } from '../../session/stills.ts';
import { Table } from '../../ui/index.ts';

const COLUMNS = ['Rules', ...['Sources', 'Wrong', 'Maps'].map((title) => ({ title, numeric: true as const }))];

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
    <Table label="Wrong pixels and bytes" columns={COLUMNS}>
      {[...sides.entries()].map(([index, { scene, limits }]) => {
        const { sources, allocatedBytes } = admitShadows(scene, limits);
        const percent = wrong?.[index];
        return (
          <tr key={index}>
            <th scope="row">
              {names && <span className="dim">{names[index]} </span>}
              {rulesOf(scene).presentation.title}
            </th>
            <td className="number">{sources.length}</td>
            <td className="number">{typeof percent === 'number' ? formatPercent(percent) : '–'}</td>
            <td className="number nowrap">{formatBytes(allocatedBytes)}</td>
          </tr>
        );
      })}
    </Table>
  );
}
