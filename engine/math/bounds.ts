import type { Mat4, Vec3 } from './vectors.ts';

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export function emptyBounds(): Bounds {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

export const isEmptyBounds = (bounds: Bounds): boolean => bounds.min[0] > bounds.max[0];

/** Grows `bounds` to hold the point at `offset` in `values`. */
export function includePoint(bounds: Bounds, values: ArrayLike<number>, offset = 0): void {
  for (let axis = 0; axis < 3; axis++) {
    bounds.min[axis] = Math.min(bounds.min[axis], values[offset + axis]);
    bounds.max[axis] = Math.max(bounds.max[axis], values[offset + axis]);
  }
}

/** Includes the points that `indices` name, each moved by `m` if it is given. It keeps each range in two numbers, which is far quicker than `includePoint` on each. */
export function includeIndexed(bounds: Bounds, positions: Float32Array, indices: Uint32Array, m?: Mat4): void {
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z, w] = m ? [m[axis], m[4 + axis], m[8 + axis], m[12 + axis]] : [0, 0, 0, 0];
    let least = bounds.min[axis];
    let most = bounds.max[axis];
    for (let corner = 0; corner < indices.length; corner++) {
      const at = indices[corner] * 3;
      const value = m ? x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + w : positions[at + axis];
      if (value < least) least = value;
      if (value > most) most = value;
    }
    bounds.min[axis] = least;
    bounds.max[axis] = most;
  }
}

export function unionBounds(boxes: readonly Bounds[]): Bounds {
  const all = emptyBounds();
  for (const { min, max } of boxes) {
    includePoint(all, min);
    includePoint(all, max);
  }
  return all;
}

export function boundsCentre({ min, max }: Bounds): Vec3 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

/** Bit 0 of the index picks the greater x, bit 1 the greater y and bit 2 the greater z. */
export function boundsCorners({ min, max }: Bounds): Vec3[] {
  const corners: Vec3[] = [];
  for (let i = 0; i < 8; i++) corners.push([(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);
  return corners;
}

export function expandBounds({ min, max }: Bounds, margin: number): Bounds {
  return {
    min: [min[0] - margin, min[1] - margin, min[2] - margin],
    max: [max[0] + margin, max[1] + margin, max[2] + margin],
  };
}

/** The least dot product of a point in the box with a direction. */
export function nearestAlong({ min, max }: Bounds, direction: Vec3): number {
  let least = 0;
  for (let axis = 0; axis < 3; axis++) least += Math.min(direction[axis] * min[axis], direction[axis] * max[axis]);
  return least;
}

/** Zero inside the box. */
export function distanceToBounds({ min, max }: Bounds, point: Vec3): number {
  const x = Math.max(min[0] - point[0], 0, point[0] - max[0]);
  const y = Math.max(min[1] - point[1], 0, point[1] - max[1]);
  const z = Math.max(min[2] - point[2], 0, point[2] - max[2]);
  return Math.sqrt(x * x + y * y + z * z);
}

/** Reads box `index` from an array that packs each box as its minimum, then its maximum. */
export function unpackBounds(boxes: ArrayLike<number>, index: number): Bounds {
  const at = index * 6;
  return { min: [boxes[at], boxes[at + 1], boxes[at + 2]], max: [boxes[at + 3], boxes[at + 4], boxes[at + 5]] };
}
