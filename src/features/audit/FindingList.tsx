import type { ReactNode } from 'react';
import { type Audit, CAUSE_COLORS, FINDING_NAMES, findingNames, formatPercent } from '../../../engine/index.ts';
import { Swatch } from '../../ui/index.ts';
import { useAudit } from './audit.ts';
import { goToFinding } from './auditing.ts';

export function FindingList({ audit }: { audit: Audit }): ReactNode {
  const chosen = useAudit((state) => state.chosen);
  return (
    <ol className="audit-findings">
      {audit.findings.map((finding) => {
        const { cause, problem, position, wrongPercent } = finding;
        const { light, surface } = findingNames(audit, finding);
        return (
          <li key={`${cause} ${problem.lightId} ${position}`}>
            <button
              type="button"
              className="row"
              aria-current={finding === chosen}
              onClick={() => goToFinding(audit, finding)}
            >
              <Swatch color={CAUSE_COLORS[problem.cause]} />
              <span className="grow">
                <span className="truncate">{FINDING_NAMES[cause]}</span>
                <span className="dim truncate">{surface ? `${light}, on ${surface}` : light}</span>
              </span>
              <span className="number">{formatPercent(wrongPercent)}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
