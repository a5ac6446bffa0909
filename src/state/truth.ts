import type { PlanLimits, Scene, Truth } from '../../engine/index.ts';
import { showTab } from './layout.ts';
import { createSceneStore } from './sceneStore.ts';

export interface TruthState {
  /** While it is not `off`, the truth is traced again whenever the picture has changed and come to rest. */
  status: 'off' | 'waiting' | 'tracing' | 'current';
  progress: number;
  /** The latest result, with what it was traced from. Only while `current` does it match the picture. */
  traced: { truth: Truth; scene: Scene; limits: PlanLimits } | null;
  /** Undefined for every source. */
  lightId: string | undefined;
  /** A trace was asked for from elsewhere. The panel starts it once its code has loaded. */
  traceWanted: boolean;
  showMarks: boolean;
  error: string | null;
}

export const useTruth = createSceneStore<TruthState>(
  {
    status: 'off',
    progress: 0,
    traced: null,
    lightId: undefined,
    traceWanted: false,
    showMarks: true,
    error: null,
  },
  { keep: ['showMarks'] },
);

/** Opens Truth and traces one light. */
export function traceLight(lightId: string): void {
  useTruth.setState({ lightId, traceWanted: true });
  showTab('truth');
}
