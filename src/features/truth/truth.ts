import type { PlanLimits, Scene, Truth } from '../../../engine/index.ts';
import { showTab } from '../../editor/layout.ts';
import { createSceneStore } from '../../editor/sceneStore.ts';
import { type Measured, type Reading, useMeasured } from '../../session/measured.ts';

/** A result, with what its cures are worked out from. */
export interface Traced {
  truth: Truth;
  scene: Scene;
  limits: PlanLimits;
}

export interface TruthState {
  /** While it is not `off`, the truth is traced again whenever the picture has changed and come to rest. */
  status: 'off' | 'waiting' | 'tracing' | 'current';
  progress: number;
  /** The latest result. It matches the picture only while `status` is `current`. */
  traced: Measured<Traced> | null;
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

export const setShowMarks = (showMarks: boolean): void => useTruth.setState({ showMarks });

/** The latest result. It is also outdated while another light or another size of picture is being traced. */
export function useTraced(): Reading<Traced> {
  const { current, outdated } = useMeasured(useTruth(({ traced }) => traced));
  const matchesPicture = useTruth(({ status }) => status === 'current');
  return matchesPicture ? { current, outdated } : { outdated: current ?? outdated };
}
