import type { ReactNode } from 'react';
import { formatBytes, formatTextureSize, type LedgerSnapshot, listNames } from '../../../engine/index.ts';
import { showTab } from '../../editor/layout.ts';
import { usePaced } from '../../editor/paced.ts';
import { textureName, useLightNames } from '../../session/lightNames.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';
import { Badge, Tooltip } from '../../ui/index.ts';
import { heldBytes, useLedger } from './ledger.ts';
import { MapBlock, StateTotals, stacked } from './ledgerParts.tsx';
import './budget.css';

export function BudgetBar(): ReactNode {
  const ledger = usePaced(useLedger, ({ current }) => current);
  return (
    <fieldset className="budget" aria-label="Budget">
      <div className="budget-items row">
        <button type="button" className="budget-title" onClick={() => showTab('ledger')}>
          Budget
        </button>
        {ledger ? <Held ledger={ledger} /> : <PlannedOnly />}
      </div>
    </fieldset>
  );
}

function PlannedOnly(): ReactNode {
  const { allocatedBytes, budgetBytes } = useSteadyPlan().plan;
  return (
    <span className="grow dim">
      {formatBytes(allocatedBytes)} planned, {allocatedBytes > budgetBytes ? 'over' : 'within'}{' '}
      {formatBytes(budgetBytes)}. No device holds any maps.
    </span>
  );
}

function Held({ ledger }: { ledger: LedgerSnapshot }): ReactNode {
  const { budgetBytes, waiting, otherBytes } = ledger;
  const nameOf = useLightNames();
  const held = heldBytes(ledger);
  // Just after the budget is lowered, older maps may pass it.
  const scale = Math.max(budgetBytes, held, 1);
  const total = `${formatBytes(held)} of ${formatBytes(budgetBytes)}`;
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a meter element cannot be drawn in parts. */}
      <div
        className="budget-meter"
        role="meter"
        aria-label="Shadow map bytes"
        aria-valuemin={0}
        aria-valuemax={budgetBytes}
        aria-valuenow={held}
        aria-valuetext={total}
      >
        {stacked(ledger).map(({ key, map }) => (
          <Tooltip
            key={key}
            content={`${textureName(map, nameOf)}: ${formatTextureSize(map)}, ${formatBytes(map.bytes)}, ${map.state}`}
          >
            <MapBlock map={map} style={{ width: `${(100 * map.bytes) / scale}%` }}>
              <span aria-hidden>{textureName(map, nameOf)}</span>
            </MapBlock>
          </Tooltip>
        ))}
        {held > budgetBytes && <span className="budget-excess" style={{ left: `${(100 * budgetBytes) / scale}%` }} />}
      </div>
      <strong>{total}</strong>
      <StateTotals ledger={ledger} />
      <Tooltip content="Shadow depth memory outside the budget, such as the neutral map. It is at most 64 MiB.">
        <span className="budget-other dim">Other depth memory {formatBytes(otherBytes)}</span>
      </Tooltip>
      {waiting.length > 0 && <Badge tone="info">Waiting for retirement: {listNames(waiting.map(nameOf), 2)}</Badge>}
    </>
  );
}
