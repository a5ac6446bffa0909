import { add, dot, scaled, subtract, type Vec3 } from './vectors.ts';

/** The points p with `normal` · p ≥ `offset`. */
export interface HalfSpace {
  normal: Vec3;
  offset: number;
}

/** The part of a convex polygon that is inside every half-space, by Sutherland and Hodgman's algorithm. */
export function clipPolygon(polygon: Vec3[], spaces: HalfSpace[]): Vec3[] {
  let points = polygon;
  for (const { normal, offset } of spaces) {
    const heights = points.map((point) => dot(point, normal) - offset);
    if (heights.every((height) => height >= 0)) continue;
    const kept: Vec3[] = [];
    for (const [i, point] of points.entries()) {
      const next = (i + 1) % points.length;
      if (heights[i] >= 0) kept.push(point);
      if (heights[i] >= 0 !== heights[next] >= 0)
        kept.push(add(point, scaled(subtract(points[next], point), heights[i] / (heights[i] - heights[next]))));
    }
    points = kept;
  }
  return points;
}

const BOX_FACES = [
  [0, 2, 6, 4],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 1, 3, 2],
  [4, 5, 7, 6],
];

/** The six faces of a box or a frustum, from corners in the order of `boundsCorners`. */
export const facesOf = (corners: Vec3[]): Vec3[][] => BOX_FACES.map((face) => face.map((index) => corners[index]));

/** The two half-spaces in which `axis` · p runs from `from` to `to`. */
export const slab = (axis: Vec3, [from, to]: [number, number]): HalfSpace[] => [
  { normal: axis, offset: from },
  { normal: scaled(axis, -1), offset: -to },
];

/** The least and the greatest of `axis` · p. */
export function extentAlong(axis: Vec3, points: Vec3[]): [number, number] {
  const values = points.map((point) => dot(point, axis));
  return [Math.min(...values), Math.max(...values)];
}
