import { dequal } from 'dequal';
import { shallow } from 'zustand/shallow';
import type { LedgerSnapshot } from '../../../engine/index.ts';
import { createSceneStore } from '../../editor/sceneStore.ts';
import { useReport } from '../../session/report.ts';

export const MAX_LEDGER_RECORDS = 200;

export interface LedgerRecord extends LedgerSnapshot {
  /** Unlike frame numbers, these do not start again with a new device. */
  serial: number;
  /** The first frame with this ledger. */
  frame: number;
  /** How many frames it lasted. Null for the current record. */
  frames: number | null;
}

export interface LedgerState {
  /** Null while there is no device. */
  current: LedgerRecord | null;
  /** The open scene's latest changes, oldest first, including `current`. */
  history: LedgerRecord[];
}

/** Changes only when the ledger does, however many frames are drawn. */
export const useLedger = createSceneStore<LedgerState>({ current: null, history: [] }, { keep: ['current'] });

export const heldBytes = ({ queuedBytes, liveBytes, retiringBytes }: LedgerSnapshot): number =>
  queuedBytes + liveBytes + retiringBytes;

export function clearLedgerHistory(): void {
  useLedger.setState(({ current }) => ({ history: current ? [current] : [] }));
}

function isSame(a: LedgerSnapshot, b: LedgerSnapshot): boolean {
  return (
    a.budgetBytes === b.budgetBytes &&
    a.otherBytes === b.otherBytes &&
    shallow(a.waiting, b.waiting) &&
    dequal(a.maps, b.maps)
  );
}

let serial = 0;

useReport.subscribe(({ report }, { report: previous }) => {
  const { current, history } = useLedger.getState();
  if (report === previous || (report && current && history.length > 0 && isSame(report.ledger, current))) return;
  const ended = history.map((record) =>
    record === current && previous ? { ...record, frames: previous.frame - record.frame + 1 } : record,
  );
  const next = report && { ...report.ledger, serial: serial++, frame: report.frame, frames: null };
  useLedger.setState({ current: next, history: next ? [...ended, next].slice(-MAX_LEDGER_RECORDS) : ended });
});
