export type Vec2 = [number, number];
export type Vec3 = [number, number, number];

/** Matrices are column-major and in double precision; only what goes to the GPU is rounded. */
export type Mat4 = Float64Array;

export const RADIANS = Math.PI / 180;

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scaled = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** One component of the cross product of a triangle's edges, without making arrays. Its corners start at `a`, `b` and `c` in `p`. */
export function triangleCross(p: Float32Array, a: number, b: number, c: number, axis: number): number {
  const i = (axis + 1) % 3;
  const j = (axis + 2) % 3;
  return (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i]);
}

/** A vector with no length has no direction of its own, and takes `fallback`. */
export function normalized(a: Vec3, fallback: Vec3 = [0, -1, 0]): Vec3 {
  const length = Math.hypot(a[0], a[1], a[2]);
  return length > 1e-30 ? scaled(a, 1 / length) : fallback;
}

export interface Basis {
  right: Vec3;
  up: Vec3;
  forward: Vec3;
}

/** Axes for looking along `direction` with no roll. Looking straight up or down, right is +X. */
export function lookBasis(direction: Vec3, fallback?: Vec3): Basis {
  const forward = normalized(direction, fallback);
  const right = normalized(cross(forward, [0, 1, 0]), [1, 0, 0]);
  return { right, up: cross(right, forward), forward };
}

/** Turns the axes about `forward`. A positive angle takes right toward up. */
export function rolled(basis: Basis, degrees: number): Basis {
  if (!degrees) return basis;
  const { right, up, forward } = basis;
  const [sin, cos] = [Math.sin(degrees * RADIANS), Math.cos(degrees * RADIANS)];
  return {
    right: add(scaled(right, cos), scaled(up, sin)),
    up: subtract(scaled(up, cos), scaled(right, sin)),
    forward,
  };
}

/** The angle for `rolled` that brings the axes' up nearest to `up`. */
export function rollOf(basis: Basis, up: Vec3): number {
  return Math.atan2(-dot(up, basis.right), dot(up, basis.up)) / RADIANS;
}

/** Applies a matrix without its translation. */
export function transformVector(m: ArrayLike<number>, [x, y, z]: Vec3): Vec3 {
  return [m[0] * x + m[4] * y + m[8] * z, m[1] * x + m[5] * y + m[9] * z, m[2] * x + m[6] * y + m[10] * z];
}

/** Applies a matrix to a point, with the perspective divide. */
export function transformPoint(m: ArrayLike<number>, [x, y, z]: Vec3): Vec3 {
  const row = (r: number): number => m[r] * x + m[4 + r] * y + m[8 + r] * z + m[12 + r];
  return scaled([row(0), row(1), row(2)], 1 / row(3));
}
