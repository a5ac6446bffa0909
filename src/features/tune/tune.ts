import type { AutoTuning, Shimmer, Tuning } from '../../../engine/index.ts';
import { DEFAULT_TUNING_TARGET } from '../../../engine/index.ts';
import { showTab } from '../../editor/layout.ts';
import { createSceneStore, onSceneSwitch } from '../../editor/sceneStore.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import type { Measured } from '../../session/measured.ts';

export interface TuneState {
  part: 'biases' | 'auto' | 'remedies';
  /** The light that the user last picked or selected. If it has no map, the top source stands in. */
  lightId: string | null;
  /** A sweep was asked for from elsewhere. The panel starts it once its code has loaded. */
  sweepWanted: boolean;
  running: { label: string; progress: number; cancel(): void } | null;
  tuning: Measured<Tuning> | null;
  /** The latest score, with the same light's score before it. */
  shimmer: Measured<Shimmer & { scoreBefore?: number }> | null;
  /** What auto-tune aims for. `everySource` is false for the chosen light alone. */
  goal: { target: number; cover: 'view' | 'scene'; everySource: boolean };
  autoTuning: Measured<AutoTuning> | null;
  error: Measured<string> | null;
}

export const useTune = createSceneStore<TuneState>(
  {
    part: 'biases',
    lightId: null,
    sweepWanted: false,
    running: null,
    tuning: null,
    shimmer: null,
    goal: { target: DEFAULT_TUNING_TARGET, cover: 'view', everySource: false },
    autoTuning: null,
    error: null,
  },
  { keep: ['part', 'running', 'goal'] },
);

export const showTunePart = (part: TuneState['part']): void => useTune.setState({ part, error: null });
export const chooseTunedLight = (lightId: string): void => useTune.setState({ lightId, error: null });

export function setTuningGoal(changes: Partial<TuneState['goal']>): void {
  useTune.getState().running?.cancel();
  useTune.setState(({ goal }) => ({ goal: { ...goal, ...changes }, autoTuning: null }));
}

/** Opens Tune and sweeps a light's biases. */
export function tuneLight(lightId: string): void {
  useTune.setState({ part: 'biases', lightId, sweepWanted: true });
  showTab('tune');
}

useSelection.subscribe(({ items }) => {
  const lightId = idsOf(items, 'light').at(-1);
  if (lightId !== undefined) chooseTunedLight(lightId);
});

onSceneSwitch(() => useTune.getState().running?.cancel());
