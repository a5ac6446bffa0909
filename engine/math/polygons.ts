import { add, dot, scaled, subtract, type Vec3 } from './vectors.ts';

/** The points p with `normal` · p ≥ `offset`. */
export interface HalfSpace {
  normal: Vec3;
  offset: number;
}

/** The part of a convex polygon that is inside every half-space, by Sutherland and Hodgman's algorithm. */
export function clipPolygon(polygon: Vec3[], spaces: HalfSpace[]): Vec3[] {
  let points = polygon;
  for (let space = 0; space < spaces.length && points.length > 0; space++) {
    const { normal, offset } = spaces[space];
    let inside = 0;
    while (inside < points.length && dot(points[inside], normal) - offset >= 0) inside++;
    if (inside === points.length) continue;
    const kept: Vec3[] = [];
    for (let i = 0; i < points.length; i++) {
      const point = points[i];
      const next = points[(i + 1) % points.length];
      const height = dot(point, normal) - offset;
      const nextHeight = dot(next, normal) - offset;
      if (height >= 0) kept.push(point);
      if (height >= 0 !== nextHeight >= 0)
        kept.push(add(point, scaled(subtract(next, point), height / (height - nextHeight))));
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
export const slab = (axis: Vec3, span: [from: number, to: number]): HalfSpace[] => [
  { normal: axis, offset: span[0] },
  { normal: scaled(axis, -1), offset: -span[1] },
];

/** The least and the greatest of `axis` · p. */
export function extentAlong(axis: Vec3, points: Vec3[]): [number, number] {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < points.length; i++) {
    const value = dot(points[i], axis);
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return [least, most];
}
