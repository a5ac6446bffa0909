import type { Shimmer, Tuning } from '../../engine/index.ts';
import { showTab } from './layout.ts';
import { createSceneStore, onSceneSwitch } from './sceneStore.ts';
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

export const useTune = createSceneStore<TuneState>(
  { part: 'biases', lightId: null, sweepWanted: false, running: null, tuning: null, shimmers: [], error: null },
  { keep: ['part', 'running'] },
);

/** Opens Tune and sweeps a light's biases. */
export function tuneLight(lightId: string): void {
  useTune.setState({ part: 'biases', lightId, sweepWanted: true });
  showTab('tune');
}

useSelection.subscribe(({ items }) => {
  const lightId = idsOf(items, 'light').at(-1);
  if (lightId !== undefined) useTune.setState({ lightId });
});

onSceneSwitch(() => useTune.getState().running?.cancel());
