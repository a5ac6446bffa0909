import { create } from 'zustand';
import type { PlanLimits, Scene, Truth } from '../../engine/index.ts';

export interface TruthState {
  /** While it is not `off`, the truth is traced again whenever the picture has changed and come to rest. */
  status: 'off' | 'waiting' | 'tracing' | 'current';
  progress: number;
  /** The latest result, with what it was traced from. Only while `current` does it match the picture. */
  traced: { truth: Truth; scene: Scene; limits: PlanLimits } | null;
  /** Undefined for every source. */
  lightId: string | undefined;
  showMarks: boolean;
  error: string | null;
}

export const useTruth = create<TruthState>(() => ({
  status: 'off',
  progress: 0,
  traced: null,
  lightId: undefined,
  showMarks: true,
  error: null,
}));
