import { flushSync } from 'react-dom';
import { useDocument } from '../editor/document.ts';
import { beginHold, endHold } from '../editor/hold.ts';
import { isStill } from './readFrame.ts';
import { useReport } from './report.ts';

/** The panels wait no longer than this for a slow frame, or for one that needs a new pipeline. */
export const MAX_HOLD_MS = 100;

/** Each of these begins something that must find the panels up to date. */
const INPUTS = ['keydown', 'pointerdown', 'click', 'focusin', 'input'];

/** Wraps a command, so that the picture of its edit is on the screen before the panels follow. */
export function pictureFirst(command: () => void): () => void {
  return () => {
    const { settled } = useReport.getState();
    const { documentId } = useDocument.getState();
    if (settled) beginHold();
    try {
      command();
    } finally {
      if (settled && !isStill() && useDocument.getState().documentId === documentId) holdUntilShown();
      else endHold();
    }
  };
}

function holdUntilShown(): void {
  const abort = new AbortController();
  let painted = false;
  const end = (): void => {
    if (abort.signal.aborted) return;
    abort.abort();
    unsubscribe();
    endHold();
  };
  const endIfShown = (): void => void (painted && isStill() && setTimeout(end));
  const unsubscribe = useReport.subscribe(endIfShown);
  // The canvas reaches the screen with the browser's next frame, so a task set from that frame comes after it.
  requestAnimationFrame(() => {
    painted = true;
    endIfShown();
  });
  // The frame is recorded in an earlier microtask. A large scene would use up the whole wait there.
  queueMicrotask(() => setTimeout(end, MAX_HOLD_MS));
  for (const type of INPUTS) addEventListener(type, () => flushSync(end), { capture: true, signal: abort.signal });
}
