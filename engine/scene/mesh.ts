import { type Bounds, emptyBounds, includeIndexed } from '../math/bounds.ts';
import { MAX_JOINTS, MAX_MORPH_TARGETS } from './animation/schema.ts';
import { MAX_COORDINATE } from './fields.ts';
import { InputError } from './inputError.ts';

export interface MeshSkin {
  /** The same number of influences for every vertex: each is a joint's place in the entity's list, and a weight. */
  joints: Uint32Array;
  weights: Float32Array;
  /** A column-major matrix for each joint, from the mesh's space to the joint's. */
  inverseBinds: Float32Array;
}

/** What a morph target adds to each vertex at a weight of 1. */
export interface MorphTarget {
  positions: Float32Array;
  normals: Float32Array;
}

/** Counter-clockwise triangles face front. Texture coordinates start at an image's top left. */
export interface MeshInput {
  positions: Float32Array;
  normals: Float32Array;
  uv0?: Float32Array;
  uv1?: Float32Array;
  /** Linear RGBA, a byte a channel. */
  colors?: Uint8Array;
  indices: Uint32Array;
  /** How many indices each part has, in order. A part has one material. By default the mesh is one part. */
  partSizes?: number[];
  skin?: MeshSkin;
  morphs?: MorphTarget[];
  /** No triangles share a vertex, and each keeps its own face's normal in any pose. */
  faceted?: boolean;
}

export interface Mesh extends Omit<MeshInput, 'partSizes'> {
  parts: { firstIndex: number; indexCount: number }[];
  /** Of the vertices that triangles use. */
  bounds: Bounds;
  /** Set if this is one pose of a skinned or morphed mesh: that mesh. */
  rest?: Mesh;
  /**
   * Set if this pose is `rest` skinned by these matrices and nothing more. Its positions and normals are then computed
   * when they are first read, and the renderer never reads them.
   */
  palette?: Float32Array;
}

export function createMesh(input: MeshInput): Mesh {
  const bounds = emptyBounds();
  const { positions, normals, uv0, uv1, colors, indices, partSizes, skin, morphs, faceted } = input;
  includeIndexed(bounds, positions, indices);
  let firstIndex = 0;
  const parts = (partSizes ?? [indices.length]).map((indexCount) => {
    firstIndex += indexCount;
    return { firstIndex: firstIndex - indexCount, indexCount };
  });
  // A spread would give each mesh a hidden class of its own in V8, which slows every loop over many meshes.
  return { positions, normals, uv0, uv1, colors, indices, skin, morphs, faceted, parts, bounds };
}

/** It computes no pose's vertices. */
export const countVertices = (mesh: Mesh): number => (mesh.rest ?? mesh).positions.length / 3;

/** Whether one can be written over the other on the GPU, and drawn by the same calls. */
export function sameLayout(a: Mesh, b: Mesh): boolean {
  return (
    countVertices(a) === countVertices(b) &&
    !a.colors === !b.colors &&
    a.parts.length === b.parts.length &&
    a.parts.every(({ indexCount }, part) => indexCount === b.parts[part].indexCount)
  );
}

/** The bytes "SSM1", read as a little-endian word. */
const MAGIC = 0x314d5353;
const HEADER_WORDS = 5;
const HAS = { uv0: 1, uv1: 2, colors: 4, deformation: 8, faceted: 16 } as const;

/**
 * The bytes of a mesh asset, all little-endian 32-bit words: the magic, flags (1 uv0, 2 uv1, 4 colours) and the counts
 * of vertices, indices and parts; then part sizes, indices, positions, normals, and whichever of the three are flagged.
 * With flag 8 there follow the counts of influences, joints and morph targets, the skin's joints, weights and inverse
 * bind matrices, and each target's positions and normals. Flag 16 marks a faceted mesh.
 */
export function encodeMesh(mesh: MeshInput): Uint8Array {
  const partSizes = mesh.partSizes ?? [mesh.indices.length];
  const deformation = deformationArrays(mesh);
  const flags =
    (mesh.uv0 ? HAS.uv0 : 0) |
    (mesh.uv1 ? HAS.uv1 : 0) |
    (mesh.colors ? HAS.colors : 0) |
    (deformation.length > 0 ? HAS.deformation : 0) |
    (mesh.faceted ? HAS.faceted : 0);
  const header = Uint32Array.from([
    MAGIC,
    flags,
    mesh.positions.length / 3,
    mesh.indices.length,
    partSizes.length,
    ...partSizes,
  ]);
  const arrays = [
    header,
    mesh.indices,
    mesh.positions,
    mesh.normals,
    mesh.uv0,
    mesh.uv1,
    mesh.colors,
    ...deformation,
  ].filter((array) => !!array);
  const bytes = new Uint8Array(arrays.reduce((sum, array) => sum + array.byteLength, 0));
  let offset = 0;
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += array.byteLength;
  }
  return bytes;
}

function deformationArrays({ positions, skin, morphs = [] }: MeshInput): (Uint32Array | Float32Array)[] {
  if (!skin && morphs.length === 0) return [];
  const influences = ((skin?.weights.length ?? 0) * 3) / positions.length;
  return [
    Uint32Array.of(influences, (skin?.inverseBinds.length ?? 0) / 16, morphs.length),
    ...(skin ? [skin.joints, skin.weights, skin.inverseBinds] : []),
    ...morphs.flatMap((target) => [target.positions, target.normals]),
  ];
}

/** Throws an `InputError` unless the bytes are a whole, consistent mesh. */
export function decodeMesh(source: Uint8Array): Mesh {
  const damaged = (why: string): InputError => new InputError(`The mesh data is damaged: ${why}.`);
  const { buffer, byteOffset, byteLength } = source.byteOffset % 4 === 0 ? source : new Uint8Array(source);
  if (byteLength < HEADER_WORDS * 4) throw damaged('it has no header');
  const [magic, flags, vertexCount, indexCount, partCount] = new Uint32Array(buffer, byteOffset, HEADER_WORDS);
  if (magic !== MAGIC) throw damaged('it does not start with "SSM1"');

  let used = HEADER_WORDS * 4;
  const take = (words: number): number => {
    used += words * 4;
    if (used > byteLength) throw damaged('it is shorter than its header says');
    return byteOffset + used - words * 4;
  };
  const floats = (width: number): Float32Array =>
    new Float32Array(buffer, take(vertexCount * width), vertexCount * width);
  const partSizes = [...new Uint32Array(buffer, take(partCount), partCount)];
  const indices = new Uint32Array(buffer, take(indexCount), indexCount);
  const positions = floats(3);
  const normals = floats(3);
  const uv0 = flags & HAS.uv0 ? floats(2) : undefined;
  const uv1 = flags & HAS.uv1 ? floats(2) : undefined;
  const colors = flags & HAS.colors ? new Uint8Array(buffer, take(vertexCount), vertexCount * 4) : undefined;

  const deformation: Pick<MeshInput, 'skin' | 'morphs' | 'faceted'> = flags & HAS.faceted ? { faceted: true } : {};
  if (flags & HAS.deformation) {
    const [influences, jointCount, targetCount] = new Uint32Array(buffer, take(3), 3);
    if (jointCount > MAX_JOINTS || targetCount > MAX_MORPH_TARGETS)
      throw damaged(`it has more than ${MAX_JOINTS} joints or ${MAX_MORPH_TARGETS} morph targets`);
    const joints = new Uint32Array(buffer, take(vertexCount * influences), vertexCount * influences);
    const weights = floats(influences);
    const inverseBinds = new Float32Array(buffer, take(jointCount * 16), jointCount * 16);
    if (joints.some((joint) => joint >= jointCount)) throw damaged('a vertex names a joint that is not there');
    if (influences > 0) deformation.skin = { joints, weights, inverseBinds };
    if (targetCount > 0)
      deformation.morphs = Array.from({ length: targetCount }, () => ({ positions: floats(3), normals: floats(3) }));
  }

  if (indexCount === 0) throw damaged('it has no triangles');
  if (partSizes.some((size) => size % 3 !== 0) || partSizes.reduce((sum, size) => sum + size, 0) !== indexCount) {
    throw damaged('its parts do not add up to its triangles');
  }
  for (let i = 0; i < indices.length; i++)
    if (indices[i] >= vertexCount) throw damaged('a triangle names a vertex that is not there');
  for (let i = 0; i < positions.length; i++)
    if (!(Math.abs(positions[i]) <= MAX_COORDINATE)) throw damaged('a position is out of range');
  return createMesh({ positions, normals, uv0, uv1, colors, indices, partSizes, ...deformation });
}
