import { clipFromWorld, cornerRayLength, type Frustum, frustumCorners } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { cross, dot, type Mat4, normalized, scaled, subtract } from '../../math/vectors.ts';

/** Each mirror costs a whole extra view of the scene. */
export const MAX_MIRRORS = 4;

/** A plane through `point`. */
export interface Plane {
  point: Vec3;
  normal: Vec3;
}

/** An entity's local XZ plane, facing the side that `eye` is on, or against the `parallelRays` of an orthographic view. */
export function mirrorPlane(m: Mat4, eye: Vec3, parallelRays: Vec3 | null = null): Plane {
  const point: Vec3 = [m[12], m[13], m[14]];
  const normal = normalized(cross([m[8], m[9], m[10]], [m[0], m[1], m[2]]));
  return { point, normal: dot(parallelRays ?? subtract(point, eye), normal) > 0 ? scaled(normal, -1) : normal };
}

/** The view from behind the mirror. Left and right are swapped too, so that triangles keep their winding. */
export function mirroredFrustum(view: Frustum, { point, normal }: Plane): Frustum {
  const reflect = (vector: Vec3): Vec3 => subtract(vector, scaled(normal, 2 * dot(vector, normal)));
  return {
    ...view,
    eye: subtract(point, reflect(subtract(point, view.eye))),
    forward: reflect(view.forward),
    up: reflect(view.up),
    right: scaled(reflect(view.right), -1),
    centre: view.centre && [-view.centre[0], view.centre[1]],
  };
}

/**
 * A reversed-depth projection whose near plane is the mirror, so that nothing behind the glass shows.
 * With h the height above the mirror, z = w − kh is at most w just where h ≥ 0; k keeps z above 0 along the corner rays.
 */
export function mirrorProjection(mirrored: Frustum, { point, normal }: Plane, origin: Vec3): Mat4 {
  const matrix = clipFromWorld(mirrored, origin, true);
  const heights = frustumCorners(mirrored).map((corner) => Math.abs(dot(subtract(corner, point), normal)));
  // In an orthographic view w is 1, so the highest corner sets k.
  const k = 1 / (mirrored.perspective ? cornerRayLength(mirrored) : Math.max(...heights));
  // The lift keeps out whatever lies in the mirror's own plane.
  const lift = mirrored.perspective ? dot(subtract(point, mirrored.eye), normal) * 1e-4 : 1e-6 / k;
  const height = [...normal, -dot(subtract(point, origin), normal) - lift];
  for (let column = 0; column < 4; column++) matrix[column * 4 + 2] = matrix[column * 4 + 3] - k * height[column];
  return matrix;
}
