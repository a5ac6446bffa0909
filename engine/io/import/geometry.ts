import { cross, normalized, subtract, type Vec3 } from '../../math/vectors.ts';
import { MAX_COORDINATE } from '../../scene/fields.ts';
import type { MeshInput } from '../../scene/mesh.ts';
import { checkLimit } from '../limits.ts';

/** Vertices as a file gives them. Several surfaces may share one set. */
export interface Vertices {
  positions: ArrayLike<number>;
  /** Without them, every triangle is flat. A zero normal is computed from the triangles around its vertex. */
  normals?: ArrayLike<number>;
  /** Vertices with the same number here are smoothed as one, so that a texture seam leaves no crease. */
  welds?: ArrayLike<number>;
  uv0?: ArrayLike<number>;
  uv1?: ArrayLike<number>;
  /** Linear RGBA, from 0 to 1. */
  colors?: ArrayLike<number>;
  /** Sets of four influences a vertex, as in glTF: each is a joint's place in the skin, and a weight. */
  influences?: { joints: ArrayLike<number>; weights: ArrayLike<number> }[];
  /** What each morph target adds at a weight of 1. */
  morphs?: { positions?: ArrayLike<number>; normals?: ArrayLike<number> }[];
}

/** Counter-clockwise triangles that share a material. */
export interface Surface {
  vertices: Vertices;
  indices: ArrayLike<number>;
}

/** The triangles whose three corners exist and lie in range. */
export function validTriangles({ vertices: { positions }, indices }: Surface): Uint32Array {
  const inRange = (at: number): boolean => Math.abs(positions[at]) <= MAX_COORDINATE;
  const isSound = (vertex: number): boolean =>
    Number.isInteger(vertex) && inRange(vertex * 3) && inRange(vertex * 3 + 1) && inRange(vertex * 3 + 2);
  const valid = new Uint32Array(indices.length);
  let length = 0;
  for (let i = 0; i + 2 < indices.length; i += 3) {
    if (!isSound(indices[i]) || !isSound(indices[i + 1]) || !isSound(indices[i + 2])) continue;
    for (let corner = 0; corner < 3; corner++) valid[length++] = indices[i + corner];
  }
  return valid.subarray(0, length);
}

/**
 * One mesh with a part for each surface, holding only the vertices that they use. Their triangles must be valid.
 * With `inverseBinds`, sixteen numbers a joint, it is skinned.
 */
export function mergeSurfaces(surfaces: readonly Surface[], inverseBinds?: ArrayLike<number>): MeshInput {
  const partSizes = surfaces.map(({ indices }) => indices.length);
  const indices = new Uint32Array(partSizes.reduce((sum, size) => sum + size, 0));
  let corner = 0;
  let vertexCount = 0;
  const used = surfaces.map((surface) => {
    const sources: number[] = [];
    const renumbered = new Map<number, number>();
    for (let i = 0; i < surface.indices.length; i++) {
      const source = surface.indices[i];
      let vertex = renumbered.get(source);
      if (vertex === undefined) {
        vertex = vertexCount++;
        checkLimit('vertices', vertexCount, 'The model');
        sources.push(source);
        if (surface.vertices.normals) renumbered.set(source, vertex);
      }
      indices[corner++] = vertex;
    }
    return sources;
  });

  const gather: Gather = (attribute, width, absent = 0) => {
    const merged = new Float32Array(vertexCount * width);
    let at = 0;
    surfaces.forEach(({ vertices }, part) => {
      const values = (typeof attribute === 'string' ? vertices[attribute] : attribute(vertices)) ?? [];
      for (const source of used[part]) {
        for (let i = source * width; i < (source + 1) * width; i++) {
          merged[at++] = Math.abs(values[i]) <= MAX_COORDINATE ? values[i] : absent;
        }
      }
    });
    return merged;
  };
  const has = (attribute: keyof Vertices): boolean => surfaces.some(({ vertices }) => vertices[attribute]);

  const mesh: MeshInput = { positions: gather('positions', 3), normals: gather('normals', 3), indices, partSizes };
  if (has('uv0')) mesh.uv0 = gather('uv0', 2);
  if (has('uv1')) mesh.uv1 = gather('uv1', 2);
  if (has('colors'))
    mesh.colors = new Uint8Array(new Uint8ClampedArray(gather('colors', 4, 1).map((v) => v * 255)).buffer);
  completeNormals(mesh, () => {
    const welds = surfaces.flatMap(({ vertices }, part) => used[part].map((source) => vertices.welds?.[source] ?? -1));
    return firstOfEachWeld(welds);
  });
  return { ...mesh, ...gatherDeformation(surfaces, gather, vertexCount, inverseBinds) };
}

type Attribute = Exclude<keyof Vertices, 'influences' | 'morphs'> | ((from: Vertices) => ArrayLike<number> | undefined);
/** One attribute of every vertex of the merged mesh. */
type Gather = (attribute: Attribute, width: number, absent?: number) => Float32Array;

function gatherDeformation(
  surfaces: readonly Surface[],
  gather: Gather,
  vertexCount: number,
  inverseBinds: ArrayLike<number> = [],
): Pick<MeshInput, 'skin' | 'morphs' | 'faceted'> {
  const most = (list: 'influences' | 'morphs'): number =>
    surfaces.reduce((count, { vertices }) => Math.max(count, vertices[list]?.length ?? 0), 0);
  const jointCount = Math.floor(inverseBinds.length / 16);
  const [sets, targets] = [jointCount > 0 ? most('influences') : 0, most('morphs')];
  if (sets + targets === 0) return {};
  checkLimit('joints', jointCount, 'The model');
  checkLimit('morphTargets', targets, 'The model');
  checkLimit('unpackedBytes', vertexCount * (sets * 32 + targets * 24), 'The model');

  const joints = new Uint32Array(vertexCount * sets * 4);
  const weights = new Float32Array(joints.length);
  for (let set = 0; set < sets; set++) {
    const amounts = gather(({ influences }) => influences?.[set]?.weights, 4);
    gather(({ influences }) => influences?.[set]?.joints, 4).forEach((joint, i) => {
      if (!(joint >= 0 && joint < jointCount)) return;
      const at = ((i >> 2) * sets + set) * 4 + (i & 3);
      joints[at] = joint;
      weights[at] = amounts[i];
    });
  }
  const morphs = Array.from({ length: targets }, (_, target) => ({
    positions: gather((vertices) => vertices.morphs?.[target]?.positions, 3),
    normals: gather((vertices) => vertices.morphs?.[target]?.normals, 3),
  }));
  return {
    skin:
      sets > 0
        ? { joints, weights, inverseBinds: Float32Array.from(inverseBinds).slice(0, jointCount * 16) }
        : undefined,
    morphs,
    faceted: surfaces.every(({ vertices }) => !vertices.normals),
  };
}

/** For each vertex, the first that has its weld number. A negative number welds nothing. */
function firstOfEachWeld(welds: readonly number[]): number[] {
  const first = new Map<number, number>();
  return welds.map((weld, vertex) => {
    if (weld >= 0 && !first.has(weld)) first.set(weld, vertex);
    return first.get(weld) ?? vertex;
  });
}

/** Gives every normal unit length, because the normal bias of a shadow relies on it. */
function completeNormals({ positions, normals, indices }: MeshInput, findWelds: () => number[]): void {
  const missing: number[] = [];
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (length === 0) missing.push(at / 3);
    else for (let i = at; i < at + 3; i++) normals[i] /= length;
  }
  if (missing.length === 0) return;

  const welds = findWelds();
  const sums = new Float64Array(normals.length);
  for (let i = 0; i < indices.length; i += 3) {
    const origin = vectorAt(positions, indices[i]);
    const edge = (corner: number): Vec3 => subtract(vectorAt(positions, indices[i + corner]), origin);
    // Its length is twice the triangle's area, which is the weight that it should have.
    const face = cross(edge(1), edge(2));
    for (let corner = i; corner < i + 3; corner++) {
      for (let axis = 0; axis < 3; axis++) sums[welds[indices[corner]] * 3 + axis] += face[axis];
    }
  }
  for (const vertex of missing) normals.set(normalized(vectorAt(sums, welds[vertex]), [0, 1, 0]), vertex * 3);
}

export function vectorAt(values: ArrayLike<number>, index: number): Vec3 {
  return [values[index * 3], values[index * 3 + 1], values[index * 3 + 2]];
}
