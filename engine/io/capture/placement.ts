import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { RADIANS, type Vec3 } from '../../math/vectors.ts';
import { MAX_COORDINATE } from '../../scene/fields.ts';
import type { Entity } from '../../scene/schema.ts';

export type Placement = Pick<Entity, 'position' | 'rotation' | 'scale'> & { sheared: boolean };

/** An axis with no length gets this share of the longest, so that the matrix can be inverted. */
const MIN_SCALE_RATIO = 1e-4;
const MAX_SHEAR = 1e-3;

const axesOf = (matrix: Matrix4): Vector3[] => [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(matrix, axis));

/** Null for a matrix that leaves nothing to see, which is how many pages hide a thing. */
export function invertible(numbers: ArrayLike<number>, offset: number): Matrix4 | null {
  const matrix = new Matrix4().fromArray(numbers, offset);
  if (!matrix.elements.every((value) => Math.abs(value) <= MAX_COORDINATE)) return null;
  if (matrix.determinant() !== 0) return matrix;
  const axes = axesOf(matrix);
  const longest = Math.max(...axes.map((axis) => axis.length()));
  const flat = axes.findIndex((axis) => axis.length() === 0);
  if (flat < 0) return null;
  axes[flat].crossVectors(axes[(flat + 1) % 3], axes[(flat + 2) % 3]).setLength(longest * MIN_SCALE_RATIO);
  axes[flat].toArray(matrix.elements, 4 * flat);
  return matrix.determinant() === 0 ? null : matrix;
}

const [local, position, quaternion, scale, euler] = [
  new Matrix4(),
  new Vector3(),
  new Quaternion(),
  new Vector3(),
  new Euler(),
];

/** Ten figures drop the error of the inverse, and keep a millimetre a thousand kilometres out. */
const rounded = (value: number): number => (Math.abs(value) < 1e-10 ? 0 : Number(value.toPrecision(10)));

/** The transform that puts a node at `matrix` under a parent at `parent`. */
export function placementUnder(matrix: Matrix4, parent: Matrix4 | null | undefined): Placement {
  if (parent) local.copy(parent).invert().multiply(matrix);
  else local.copy(matrix);
  local.decompose(position, quaternion, scale);
  const e = local.elements;
  const cosine = (a: number, b: number, lengths: number): number =>
    Math.abs((e[a] * e[b] + e[a + 1] * e[b + 1] + e[a + 2] * e[b + 2]) / lengths);
  const { x, y, z } = euler.setFromQuaternion(quaternion.normalize());
  return {
    position: position.toArray().map(rounded) as Vec3,
    rotation: [x, y, z].map((angle) => rounded(angle / RADIANS)) as Vec3,
    scale: scale.toArray().map((size) => Number(size.toPrecision(7))) as Vec3,
    sheared:
      Math.max(cosine(0, 4, scale.x * scale.y), cosine(0, 8, scale.x * scale.z), cosine(4, 8, scale.y * scale.z)) >
      MAX_SHEAR,
  };
}

/** The old vector, unless the new one differs by more than 32-bit arithmetic can. A child of a moving parent then stays as it is. */
export function steady(old: Vec3 | undefined, now: Vec3): Vec3 {
  const tolerance = 1e-6 * Math.max(1, Math.abs(now[0]), Math.abs(now[1]), Math.abs(now[2]));
  return old?.every((value, axis) => Math.abs(value - now[axis]) <= tolerance) ? old : now;
}
