import * as z from 'zod';
import { frustumPoint } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import { poseCamera } from '../../scene/pose.ts';
import type { Scene } from '../../scene/schema.ts';
import type { BugReport } from './report.ts';

const surfaceHit = z.object({ surface: z.object({ position: z.tuple([z.number(), z.number(), z.number()]) }) });

/**
 * The world point of a report's first probe, which is the same in a window of any shape, as its pixel is not. Where the
 * probe met no surface, it is a distant point on the pixel's ray. Null if there is no probe, or no such camera ray.
 */
export function probedPoint(scene: Scene, { probes, size, view }: BugReport): Vec3 | null {
  if (probes.length === 0) return null;
  const { x, y, result } = probes[0];
  const hit = surfaceHit.safeParse(result);
  if (hit.success) return hit.data.surface.position;
  if (view.lookThrough) return null;
  const frustum = cameraFrustum(poseCamera(scene, view.camera ?? scene.camera), size.width / size.height);
  const [across, up] = [((x + 0.5) / size.width) * 2 - 1, 1 - ((y + 0.5) / size.height) * 2];
  return frustumPoint(frustum, across, up, (frustum.near + frustum.far) / 2);
}
