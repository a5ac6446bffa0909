import { type Bounds, boundsCorners, isEmptyBounds } from '../../../math/bounds.ts';
import { type Frustum, frustumCorners } from '../../../math/frustum.ts';
import { clipPolygon, extentAlong, facesOf, type HalfSpace, slab } from '../../../math/polygons.ts';
import { add, type Basis, clamp, dot, scaled, type Vec2, type Vec3 } from '../../../math/vectors.ts';
import type { SceneGraph } from '../../../scene/graph.ts';
import type { Mesh } from '../../../scene/mesh.ts';

// Focusing, as in Wimmer and Scherzer's "Robust Shadow Mapping with Light Space Perspective Shadow Maps" (ShaderX4): a
// shadow can be seen only where the view, the receivers' box and the casters' box swept along the light all meet.
// A fit that followed that body exactly would shimmer, so every result here moves in large steps.

/** How many times the distance may be halved, and a cascade's width. Both keep depth precise beside a texel. */
const MAX_HALVINGS = { distance: 10, width: 5 };
/** Where the cascades may start, as shares of where they end. A smaller share would gain too little to be worth a step. */
const NEAR_SHARES = [3 / 4, 1 / 2];

/** They are all read again whenever a caster or the light moves. */
const MAX_FOOTPRINT_VERTICES = 20_000;

/** What the light sees of every caster: its extents along the light's right and up. */
export type Footprint = [Vec2, Vec2];

export function boxFootprint(casters: Bounds, { right, up }: Basis): Footprint | null {
  if (isEmptyBounds(casters)) return null;
  const corners = boundsCorners(casters);
  return [extentAlong(right, corners), extentAlong(up, corners)];
}

/** From the casters' own vertices, which may need half the width that their box does. Null if there are too many, or none. */
export function vertexFootprint(graph: SceneGraph, { right, up }: Basis): Footprint | null {
  const casters: [Mesh, number][] = [];
  let floats = 0;
  for (const [index, mesh] of graph.meshes.entries()) {
    if (!mesh || !graph.shown[index] || !graph.entities[index].castShadows) continue;
    floats += mesh.rest ? Infinity : mesh.positions.length;
    if (floats > 3 * MAX_FOOTPRINT_VERTICES) return null;
    casters.push([mesh, index]);
  }
  const extent = (direction: Vec3): Vec2 => {
    let [least, most] = [Infinity, -Infinity];
    for (const [{ positions }, index] of casters) {
      const matrix = graph.worldMatrix(index);
      const [x, y, z, w] = [0, 4, 8, 12].map((at) => dot(direction, [matrix[at], matrix[at + 1], matrix[at + 2]]));
      for (let at = 0; at < positions.length; at += 3) {
        const along = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + w;
        least = Math.min(least, along);
        most = Math.max(most, along);
      }
    }
    return [least, most];
  };
  return floats > 0 ? [extent(right), extent(up)] : null;
}

/**
 * The depths of a view at which a shadow can be seen. The far one is the view's own, halved some number of times, and
 * the near one is a fixed share of that.
 */
export function shadowedDepths(view: Frustum, receivers: Bounds, light: Basis, footprint: Footprint): Vec2 {
  const swept = [...slab(light.right, footprint[0]), ...slab(light.up, footprint[1])];
  const [inView, inBox] = [frustumSpaces(view), boxSpaces(receivers)];
  const corners = [
    ...facesOf(boundsCorners(receivers)).flatMap((face) => clipPolygon(face, [...inView, ...swept])),
    ...facesOf(frustumCorners(view)).flatMap((face) => clipPolygon(face, [...inBox, ...swept])),
  ];
  if (corners.length === 0) return [view.near, view.far];
  const [nearest, farthest] = extentAlong(view.forward, corners).map((depth) => depth - dot(view.eye, view.forward));
  const halvings = Math.floor(Math.log2(view.far / Math.max(farthest, view.near * 2)));
  const far = view.far / 2 ** clamp(halvings, 0, MAX_HALVINGS.distance);
  const near = far * (NEAR_SHARES.find((share) => share * far <= nearest) ?? 0);
  return [Math.max(view.near, near), far];
}

/** A square about the whole footprint, if that is smaller than `radius`. It does not move with the camera. */
export function footprintSquare(footprint: Footprint, radius: number): { middle: Vec2; radius: number } | null {
  const [[left, right], [bottom, top]] = footprint;
  const needed = Math.max((right - left) / 2, (top - bottom) / 2, radius / 2 ** MAX_HALVINGS.width);
  // Sizes go up by √2, so that moving a caster seldom changes it.
  const rounded = Math.SQRT2 ** Math.ceil(2 * Math.log2(needed));
  return rounded < radius ? { middle: [(left + right) / 2, (bottom + top) / 2], radius: rounded } : null;
}

export const AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const boxSpaces = ({ min, max }: Bounds): HalfSpace[] => AXES.flatMap((axis, i) => slab(axis, [min[i], max[i]]));

export function frustumSpaces({
  eye,
  right,
  up,
  forward,
  perspective,
  halfWidth,
  halfHeight,
  near,
  far,
}: Frustum): HalfSpace[] {
  const sides = (axis: Vec3, half: number): HalfSpace[] =>
    [1, -1].map((sign) => {
      const normal = add(scaled(axis, sign), scaled(forward, perspective ? half : 0));
      return { normal, offset: dot(eye, normal) - (perspective ? 0 : half) };
    });
  const depth = dot(eye, forward);
  return [...slab(forward, [depth + near, depth + far]), ...sides(right, halfWidth), ...sides(up, halfHeight)];
}
