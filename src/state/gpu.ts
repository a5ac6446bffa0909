import { create } from 'zustand';
import type { AdapterSummary, GpuContext, Renderer } from '../../engine/index.ts';

export interface GpuFailure {
  code: 'no-webgpu' | 'no-adapter' | 'device-lost' | 'failed';
  message: string;
}

export interface GpuState {
  /** Replaced as a whole after a device loss or a change of profile; null in between, and after a failure. */
  session: { context: GpuContext; renderer: Renderer } | null;
  /** The real adapter, once one has been found. */
  adapter: AdapterSummary | null;
  failure: GpuFailure | null;
  /** Counts the renderer's requests for another frame. */
  invalidations: number;
}

export const useGpu = create<GpuState>(() => ({ session: null, adapter: null, failure: null, invalidations: 0 }));

export function requestFrame(): void {
  useGpu.setState(({ invalidations }) => ({ invalidations: invalidations + 1 }));
}
