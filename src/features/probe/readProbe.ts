import { type PixelProbe, pixelShowing, probePixel, type Renderer, type Vec3 } from '../../../engine/index.ts';
import type { PicturePoint } from '../../editor/clickTool.ts';
import { useReport } from '../../session/report.ts';

// This loads on demand: it brings the probe's shaders and the ray tracer, which the first picture does not need.

export interface ProbeTarget {
  point?: PicturePoint;
  anchor?: Vec3;
}

/** Null if the target is out of view. */
export async function readProbe(renderer: Renderer, { point, anchor }: ProbeTarget): Promise<PixelProbe | null> {
  const { width = 1, height = 1 } = useReport.getState().report ?? {};
  const along = (share: number, side: number): number => Math.min(Math.max(Math.floor(share * side), 0), side - 1);
  const clicked = point ? { x: along(point.u, width), y: along(point.v, height) } : null;
  const pixel = anchor ? pixelShowing(renderer, anchor) : clicked;
  return pixel && probePixel(renderer, pixel);
}
