import type { LedgerRecord } from './ledger.ts';

/** "Frame 12", "Frames 12–15" or "Since frame 12". */
export function describeFrames({ frame, frames }: LedgerRecord): string {
  if (frames === null) return `Since frame ${frame}`;
  return frames === 1 ? `Frame ${frame}` : `Frames ${frame}–${frame + frames - 1}`;
}
