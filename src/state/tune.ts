import { create } from 'zustand';
import type { Shimmer, Tuning } from '../../engine/index.ts';
import { useDocument } from './document.ts';
import { showTab } from './layout.ts';
import { idsOf, useSelection } from './selection.ts';

export interface TuneState {
  part: 'biases' | 'remedies';
  /** The light that the user last picked or selected. If it has no map, the top source stands in. */
  lightId: string | null;
  /** A sweep was asked for from elsewhere. The panel starts it once its code has loaded. */
  sweepWanted: boolean;
  running: { label: string; progress: number; cancel(): void } | null;
  tuning: Tuning | null;
  /** The latest score, and the one before it. */
  shimmers: Shimmer[];
  error: string | null;
}

const UNTUNED = { lightId: null, sweepWanted: false, tuning: null, shimmers: [], error: null };

export const useTune = create<TuneState>(() => ({ part: 'biases', running: null, ...UNTUNED }));

/** Opens Tune and sweeps a light's biases. */
export function tuneLight(lightId: string): void {
  useTune.setState({ part: 'biases', lightId, sweepWanted: true });
  showTab('tune');
}

useSelection.subscribe(({ items }) => {
  const lightId = idsOf(items, 'light').at(-1);
  if (lightId !== undefined) useTune.setState({ lightId });
});

useDocument.subscribe(({ documentId }, before) => {
  if (documentId === before.documentId) return;
  useTune.getState().running?.cancel();
  useTune.setState(UNTUNED);
});
