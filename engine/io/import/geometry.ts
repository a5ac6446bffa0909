import { triangleCross, type Vec3 } from '../../math/vectors.ts';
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
    const sources = renumber(surface, indices.subarray(corner), vertexCount);
    corner += surface.indices.length;
    vertexCount += sources.length;
    checkLimit('vertices', vertexCount, 'The model');
    return sources;
  });

  const gather: Gather = (attribute, width, absent = 0) => {
    const merged = new Float32Array(vertexCount * width);
    let at = 0;
    surfaces.forEach(({ vertices }, part) => {
      const values = (typeof attribute === 'string' ? vertices[attribute] : attribute(vertices)) ?? [];
      copyVertices(values, used[part], width, absent, merged.subarray(at));
      at += used[part].length * width;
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
    const welds = new Int32Array(vertexCount);
    let at = 0;
    for (const [part, { vertices }] of surfaces.entries())
      for (const source of used[part]) welds[at++] = vertices.welds?.[source] ?? -1;
    return firstOfEach(welds);
  });
  return { ...mesh, ...gatherDeformation(surfaces, gather, vertexCount, inverseBinds) };
}

/** Writes a surface's indices, numbered from `first` in the order of use. Returns the file's index of each vertex. */
function renumber({ vertices, indices }: Surface, out: Uint32Array, first: number): Uint32Array {
  const earliest = vertices.normals && firstOfEach(indices);
  const sources = new Uint32Array(indices.length);
  let count = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    if (earliest && earliest[corner] < corner) out[corner] = out[earliest[corner]];
    else {
      out[corner] = first + count;
      sources[count++] = indices[corner];
    }
  }
  return sources.subarray(0, count);
}

function copyVertices(
  values: ArrayLike<number>,
  sources: Uint32Array,
  width: number,
  absent: number,
  out: Float32Array,
): void {
  for (let vertex = 0, at = 0; vertex < sources.length; vertex++) {
    for (let i = sources[vertex] * width, end = i + width; i < end; i++)
      out[at++] = Math.abs(values[i]) <= MAX_COORDINATE ? values[i] : absent;
  }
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

/** For each whole number of a list, the first place that has it. A negative number matches no other. */
function firstOfEach(numbers: ArrayLike<number>): Uint32Array {
  let [least, greatest] = [Infinity, -1];
  for (let at = 0; at < numbers.length; at++) {
    if (numbers[at] < 0) continue;
    least = Math.min(least, numbers[at]);
    greatest = Math.max(greatest, numbers[at]);
  }
  // Places count from 1 here, so that a new table is empty.
  const places = new Uint32Array(Math.max(greatest - least + 1, 0));
  const first = new Uint32Array(numbers.length);
  for (let at = 0; at < numbers.length; at++) {
    if (numbers[at] >= 0) places[numbers[at] - least] ||= at + 1;
    first[at] = numbers[at] < 0 ? at : places[numbers[at] - least] - 1;
  }
  return first;
}

/** Gives every normal unit length, because the normal bias of a shadow relies on it. */
function completeNormals({ positions, normals, indices }: MeshInput, findWelds: () => Uint32Array): void {
  let missing: { welds: Uint32Array; sums: Float64Array } | undefined;
  for (let at = 0; at < normals.length; at += 3) {
    if (setUnit(normals, at, normals, at)) continue;
    if (!missing) {
      const welds = findWelds();
      missing = { welds, sums: sumFaceNormals(positions, indices, welds) };
    }
    if (!setUnit(normals, at, missing.sums, missing.welds[at / 3] * 3)) normals[at + 1] = 1;
  }
}

/** Returns false, and writes nothing, for a vector of no length. */
function setUnit(out: Float32Array, to: number, vectors: Float32Array | Float64Array, from: number): boolean {
  const length = Math.sqrt(vectors[from] ** 2 + vectors[from + 1] ** 2 + vectors[from + 2] ** 2);
  if (length > 0) for (let axis = 0; axis < 3; axis++) out[to + axis] = vectors[from + axis] / length;
  return length > 0;
}

/** A cross product's length is twice its triangle's area, which is the weight that it should have. */
function sumFaceNormals(positions: Float32Array, indices: Uint32Array, welds: Uint32Array): Float64Array {
  const sums = new Float64Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const x = triangleCross(positions, a, b, c, 0);
    const y = triangleCross(positions, a, b, c, 1);
    const z = triangleCross(positions, a, b, c, 2);
    for (let corner = i; corner < i + 3; corner++) {
      const at = welds[indices[corner]] * 3;
      sums[at] += x;
      sums[at + 1] += y;
      sums[at + 2] += z;
    }
  }
  return sums;
}

export function vectorAt(values: ArrayLike<number>, index: number): Vec3 {
  return [values[index * 3], values[index * 3 + 1], values[index * 3 + 2]];
}
