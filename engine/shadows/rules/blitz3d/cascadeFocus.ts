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

/** They are all read again whenever the light turns. */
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
  const { meshes, matrices, shown, entities } = graph;
  const casters: number[] = [];
  let floats = 0;
  for (let index = 0; index < meshes.length; index++) {
    const mesh = meshes[index];
    if (!mesh || !shown[index] || !entities[index].castShadows) continue;
    floats += mesh.rest ? Infinity : mesh.positions.length;
    if (floats > 3 * MAX_FOOTPRINT_VERTICES) return null;
    casters.push(index);
  }
  const extent = ([x, y, z]: Vec3, known: WeakMap<Mesh, MeshExtent>): Vec2 => {
    const along = (at: number): number => x * matrices[at] + y * matrices[at + 1] + z * matrices[at + 2];
    let [least, most] = [Infinity, -Infinity];
    for (let i = 0; i < casters.length; i++) {
      const at = casters[i] * 16;
      const own = meshExtent(known, meshes[casters[i]] as Mesh, along(at), along(at + 4), along(at + 8));
      least = Math.min(least, own.least + along(at + 12));
      most = Math.max(most, own.most + along(at + 12));
    }
    return [least, most];
  };
  return floats > 0 ? [extent(right, extentsAcross), extent(up, extentsUp)] : null;
}

/** How far a mesh's own vertices reach along `x`, `y`, `z`. */
type MeshExtent = Record<'x' | 'y' | 'z' | 'least' | 'most', number>;

/** Each mesh's last, which holds for as long as it only slides. */
const [extentsAcross, extentsUp] = [new WeakMap<Mesh, MeshExtent>(), new WeakMap<Mesh, MeshExtent>()];

function meshExtent(known: WeakMap<Mesh, MeshExtent>, mesh: Mesh, x: number, y: number, z: number): MeshExtent {
  const last = known.get(mesh);
  if (last?.x === x && last.y === y && last.z === z) return last;
  const { positions } = mesh;
  const found = { x, y, z, least: Infinity, most: -Infinity };
  for (let at = 0; at < positions.length; at += 3) {
    const along = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
    found.least = Math.min(found.least, along);
    found.most = Math.max(found.most, along);
  }
  known.set(mesh, found);
  return found;
}

/**
 * The depths of a view at which a shadow can be seen. The far one is the view's own, halved some number of times, and
 * the near one is a fixed share of that.
 */
export function shadowedDepths(view: Frustum, receivers: Bounds, light: Basis, footprint: Footprint): Vec2 {
  const swept = slab(light.right, footprint[0]).concat(slab(light.up, footprint[1]));
  const [inView, inBox] = [frustumSpaces(view).concat(swept), boxSpaces(receivers).concat(swept)];
  const corners: Vec3[] = [];
  let depths: Vec2 = [view.near, view.far];
  for (const ofView of [false, true]) {
    for (const face of facesOf(ofView ? frustumCorners(view) : boundsCorners(receivers))) {
      const seen = clipPolygon(face, ofView ? inBox : inView);
      if (seen.length === 0) continue;
      corners.push(...seen);
      depths = depthsAbout(corners, view);
      // More corners could only widen it, and most views need the whole range.
      if (depths[0] === view.near && depths[1] === view.far) return depths;
    }
  }
  return depths;
}

function depthsAbout(corners: Vec3[], view: Frustum): Vec2 {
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

const boxSpaces = ({ min, max }: Bounds): HalfSpace[] =>
  slab(AXES[0], [min[0], max[0]]).concat(slab(AXES[1], [min[1], max[1]]), slab(AXES[2], [min[2], max[2]]));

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
  return slab(forward, [depth + near, depth + far]).concat(sides(right, halfWidth), sides(up, halfHeight));
}
