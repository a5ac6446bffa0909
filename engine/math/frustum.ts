import type { Vec2, Vec3 } from './vectors.ts';
import { add, type Basis, cross, dot, type Mat4, scaled, subtract } from './vectors.ts';

/** A camera, cascade or cube face, in world space. */
export interface Frustum extends Basis {
  eye: Vec3;
  perspective: boolean;
  /** Metres if orthographic; if perspective, metres at one metre along the axis. */
  halfWidth: number;
  halfHeight: number;
  /** For an off-centre frustum: how far its middle is to the right of and above the axis, in the same units. */
  centre?: Vec2;
  /** Along `forward` from `eye`. */
  near: number;
  far: number;
}

/**
 * Projects points given relative to `origin`. Depth runs from 0 at the near plane to 1 at the far one,
 * or the other way if `reversed`, which spreads a float's precision evenly over a camera's range.
 */
export function clipFromWorld(frustum: Frustum, origin: Vec3 = [0, 0, 0], reversed = false): Mat4 {
  const { right, up, forward, halfWidth, halfHeight, centre = [0, 0] } = frustum;
  const eye = subtract(frustum.eye, origin);
  const [zero, one] = reversed ? [frustum.far, frustum.near] : [frustum.near, frustum.far];
  const matrix = new Float64Array(16);
  const setRow = (row: number, axis: Vec3, scale: number, constant = 0): void => {
    for (let column = 0; column < 3; column++) matrix[column * 4 + row] = axis[column] * scale;
    matrix[12 + row] = constant - dot(axis, eye) * scale;
  };
  const depthScale = (frustum.perspective ? one : 1) / (one - zero);
  const setSide = (row: number, axis: Vec3, half: number): void => {
    if (frustum.perspective) setRow(row, subtract(axis, scaled(forward, centre[row])), 1 / half);
    else setRow(row, axis, 1 / half, -centre[row] / half);
  };
  setSide(0, right, halfWidth);
  setSide(1, up, halfHeight);
  setRow(2, forward, depthScale, -zero * depthScale);
  if (frustum.perspective) setRow(3, forward, 1);
  else matrix[15] = 1;
  return matrix;
}

/** The world point at `x` and `y` from -1 to 1 (right and up), `depth` metres along the axis. */
export function frustumPoint(frustum: Frustum, x: number, y: number, depth: number): Vec3 {
  const spread = frustum.perspective ? depth : 1;
  const [middleX, middleY] = frustum.centre ?? [0, 0];
  const across = add(
    scaled(frustum.right, (middleX + x * frustum.halfWidth) * spread),
    scaled(frustum.up, (middleY + y * frustum.halfHeight) * spread),
  );
  return add(add(frustum.eye, scaled(frustum.forward, depth)), across);
}

/** Where the ray that shows `point` starts. An orthographic frustum's rays are parallel, and start in the plane of its eye. */
export function rayStart({ perspective, eye, forward }: Frustum, point: Vec3): Vec3 {
  return perspective ? eye : subtract(point, scaled(forward, dot(subtract(point, eye), forward)));
}

/** Bit 0 of the index picks right, bit 1 top and bit 2 far. */
export function frustumCorners(frustum: Frustum): Vec3[] {
  return Array.from({ length: 8 }, (_, i) =>
    frustumPoint(frustum, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? frustum.far : frustum.near),
  );
}

/** For a perspective frustum: the length of its longest corner ray, for each metre along the axis. */
export function cornerRayLength({ halfWidth, halfHeight, centre = [0, 0] }: Frustum): number {
  return Math.hypot(1, halfWidth + Math.abs(centre[0]), halfHeight + Math.abs(centre[1]));
}

/** Turns a shadow map's depth value into metres along the axis. */
export function depthToMetres({ perspective, near, far }: Frustum, depth: number): number {
  return perspective ? (near * far) / (far - depth * (far - near)) : near + depth * (far - near);
}

/** Whether a frustum shows the world in a mirror, as one does whose map's rows run upward. */
export const isMirrored = ({ right, up, forward }: Basis): boolean => dot(cross(forward, up), right) < 0;
