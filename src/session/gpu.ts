import { create } from 'zustand';
import type { AdapterSummary, GpuContext, Renderer } from '../../engine/index.ts';
import { describeFailure, type GpuFailure } from './gpuFailure.ts';

export interface GpuState {
  /** Replaced as a whole after a device loss or a change of profile; null in between, and after a failure. */
  session: { context: GpuContext; renderer: Renderer } | null;
  /** The real adapter, once one has been found. */
  adapter: AdapterSummary | null;
  failure: GpuFailure | null;
  /** Counts the renderer's requests for another frame. */
  invalidations: number;
  /** The picture's width over its height, once it has a size. */
  aspect?: number;
}

export const useGpu = create<GpuState>(() => ({ session: null, adapter: null, failure: null, invalidations: 0 }));

export function requestFrame(): void {
  useGpu.setState(({ invalidations }) => ({ invalidations: invalidations + 1 }));
}

/** Why there is no device, as a sentence. Null while there is one, or one is being opened. */
export const useMissingGpu = (): string | null =>
  useGpu(({ failure }) => failure && `${describeFailure(failure).title}.`);
