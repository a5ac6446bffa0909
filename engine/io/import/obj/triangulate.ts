import { ShapeUtils, Vector2 } from 'three';
import type { Vec3 } from '../../../math/vectors.ts';
import { add, cross, dot, lookBasis, subtract } from '../../../math/vectors.ts';

/** Ear clipping takes quadratic time at worst, so a polygon with more corners than this is simply fanned. */
const MAX_CLIPPED_CORNERS = 4096;

/** Splits a polygon of n corners into n - 2 triangles that keep its winding, as indices into `corners`. */
export function triangulate(corners: readonly Vec3[]): number[] {
  const count = corners.length;
  const fan = (): number[] => corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  if (count > MAX_CLIPPED_CORNERS) return fan();
  const areaOf = (a: number, b: number, c: number): Vec3 =>
    cross(subtract(corners[b], corners[a]), subtract(corners[c], corners[a]));
  const fanAreas = corners.slice(2).map((_, i) => areaOf(0, i + 1, i + 2));
  const normal = fanAreas.reduce(add);
  // A fan is right unless one of its triangles faces backward, and so lies outside the polygon.
  if (!fanAreas.some((area) => dot(area, normal) < 0)) return fan();

  const { right, up } = lookBasis(normal);
  const outline = corners.map((corner) => new Vector2(dot(corner, right), dot(corner, up)));
  const clipped = ShapeUtils.triangulateShape(outline, []).flatMap(([a, b, c]) =>
    dot(areaOf(a, b, c), normal) < 0 ? [a, c, b] : [a, b, c],
  );
  // Clipping skips corners that lie in line. Empty triangles keep the count that every other tool gives.
  return Array.from({ length: (count - 2) * 3 }, (_, i) => clipped[i] ?? 0);
}
