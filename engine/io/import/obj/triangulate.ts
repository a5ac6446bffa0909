import { ShapeUtils, Vector2 } from 'three';
import type { Vec3 } from '../../../math/vectors.ts';
import { add, cross, dot, lookBasis, subtract } from '../../../math/vectors.ts';

/** Ear clipping takes quadratic time at worst, so a polygon with more corners than this is simply fanned. */
const MAX_CLIPPED_CORNERS = 4096;

/** Splits a polygon of n corners into n - 2 triangles that keep its winding, as indices into `corners`. */
export function triangulate(corners: readonly Vec3[]): number[] {
  const fan: number[] = [];
  for (let i = 2; i < corners.length; i++) fan.push(0, i - 1, i);
  if (corners.length > MAX_CLIPPED_CORNERS) return fan;
  const fanAreas: Vec3[] = [];
  for (let i = 2; i < corners.length; i++) fanAreas.push(areaOf(corners, 0, i - 1, i));
  const normal = fanAreas.reduce(add);
  // A fan is right unless one of its triangles faces backward, and so lies outside the polygon.
  return fanAreas.some((area) => dot(area, normal) < 0) ? clipEars(corners, normal) : fan;
}

const areaOf = (corners: readonly Vec3[], a: number, b: number, c: number): Vec3 =>
  cross(subtract(corners[b], corners[a]), subtract(corners[c], corners[a]));

function clipEars(corners: readonly Vec3[], normal: Vec3): number[] {
  const { right, up } = lookBasis(normal);
  const outline = corners.map((corner) => new Vector2(dot(corner, right), dot(corner, up)));
  const clipped = ShapeUtils.triangulateShape(outline, []).flatMap(([a, b, c]) =>
    dot(areaOf(corners, a, b, c), normal) < 0 ? [a, c, b] : [a, b, c],
  );
  // Clipping skips corners that lie in line. Empty triangles keep the count that every other tool gives.
  return Array.from({ length: (corners.length - 2) * 3 }, (_, i) => clipped[i] ?? 0);
}
