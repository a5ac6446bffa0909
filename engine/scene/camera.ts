import type { Frustum } from '../math/frustum.ts';
import { lookBasis, RADIANS, subtract } from '../math/vectors.ts';
import type { Camera } from './schema.ts';

export function cameraFrustum(camera: Camera, aspect: number): Frustum {
  const halfHeight = Math.tan((camera.fov * RADIANS) / 2);
  return {
    ...lookBasis(subtract(camera.target, camera.position), [0, 0, -1]),
    eye: camera.position,
    perspective: true,
    halfWidth: halfHeight * aspect,
    halfHeight,
    near: camera.near,
    far: Math.max(camera.far, camera.near * 2),
  };
}
