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
  const { right, up, forward, perspective, halfWidth, halfHeight, centre = ON_AXIS } = frustum;
  const eye = subtract(frustum.eye, origin);
  const zero = reversed ? frustum.far : frustum.near;
  const one = reversed ? frustum.near : frustum.far;
  const depthScale = (perspective ? one : 1) / (one - zero);
  const matrix = new Float64Array(16);
  setRow(matrix, 0, right, eye, 1 / halfWidth, 0);
  setRow(matrix, 1, up, eye, 1 / halfHeight, 0);
  setRow(matrix, 2, forward, eye, depthScale, -zero * depthScale);
  if (perspective) setRow(matrix, 3, forward, eye, 1, 0);
  else matrix[15] = 1;
  // Shifting clip space by a multiple of w moves the frustum's middle off its axis.
  for (let at = 0; at < 16; at += 4) {
    matrix[at] -= (centre[0] / halfWidth) * matrix[at + 3];
    matrix[at + 1] -= (centre[1] / halfHeight) * matrix[at + 3];
  }
  return matrix;
}

const ON_AXIS: Vec2 = [0, 0];

function setRow(matrix: Mat4, row: number, axis: Vec3, eye: Vec3, scale: number, constant: number): void {
  matrix[row] = axis[0] * scale;
  matrix[4 + row] = axis[1] * scale;
  matrix[8 + row] = axis[2] * scale;
  matrix[12 + row] = constant - dot(axis, eye) * scale;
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
