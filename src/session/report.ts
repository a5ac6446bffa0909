import type { FrameReport, FrameTiming, RenderOptions, Scene } from '../../engine/index.ts';
import { create } from '../editor/store.ts';

/** What the viewport last drew. Nothing here asks for a frame, so panels may read it freely. */
export interface ReportState {
  /** Null until the first frame, and while there is no device. */
  report: FrameReport | null;
  /** The arguments of the `render` call that gave `report`. */
  drawn: { scene: Scene; options: RenderOptions } | null;
  timing: FrameTiming | null;
  /** The picture shows the current scene and view at full resolution, and the GPU has finished it. */
  settled: boolean;
}

export const useReport = create<ReportState>(() => ({ report: null, drawn: null, timing: null, settled: false }));
