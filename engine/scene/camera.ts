import type { Frustum } from '../math/frustum.ts';
import { type Basis, distance, lookBasis, RADIANS, rolled, subtract } from '../math/vectors.ts';
import type { Posed } from './pose.ts';
import type { Camera } from './schema.ts';

/** In the space of the camera's parent. */
export function cameraBasis({ position, target, roll }: Camera): Basis {
  return rolled(lookBasis(subtract(target, position), [0, 0, -1]), roll);
}

export function cameraFrustum(camera: Posed<Camera>, aspect: number): Frustum {
  const perspective = camera.projection !== 'orthographic';
  const halfHeight = perspective ? Math.tan((camera.fov * RADIANS) / 2) : camera.height / 2;
  const { right, up, forward } = cameraBasis(camera);
  return {
    right,
    up,
    forward,
    eye: camera.position,
    perspective,
    halfWidth: halfHeight * aspect,
    halfHeight,
    near: camera.near,
    // An orthographic view may be a thin slab a long way from its eye.
    far: !perspective && camera.far > camera.near ? camera.far : Math.max(camera.far, camera.near * 2),
  };
}

/** How many metres the picture spans from bottom to top, at the depth of the target. */
export function heightAtTarget(camera: Posed<Camera>): number {
  const { perspective, halfHeight } = cameraFrustum(camera, 1);
  return 2 * halfHeight * (perspective ? distance(camera.position, camera.target) : 1);
}
