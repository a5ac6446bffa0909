import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import { addMorph, fingerprint, skin } from '../deform.ts';
import type { Geometry, Handle } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { BatchedMesh, Mesh } from './types.ts';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** The vertices and indices that one geometry takes up, in buffers that it may share. */
interface Span {
  vertexStart: number;
  vertexCount: number;
  parts: [number, number][];
}

const GETTERS = ['getX', 'getY', 'getZ', 'getW'] as const;

/** The getters undo interleaving and quantisation. A missing alpha is 1. */
function floats(attribute: Attribute, width: number, { vertexStart, vertexCount }: Span): Float32Array {
  const values = new Float32Array(vertexCount * width).fill(1);
  for (let axis = 0; axis < Math.min(width, attribute.itemSize); axis++) {
    const get = attribute[GETTERS[axis]];
    for (let vertex = 0; vertex < vertexCount; vertex++)
      values[vertex * width + axis] = get.call(attribute, vertexStart + vertex);
  }
  return values;
}

function readSpan(mesh: Mesh, span: Span): Geometry {
  const { attributes, index } = mesh.geometry;
  const optional = (attribute: Attribute | undefined, width: number): Float32Array | undefined =>
    attribute && floats(attribute, width, span);
  const indices = new Uint32Array(span.parts.reduce((sum, [, count]) => sum + count, 0));
  let next = 0;
  const parts = span.parts.map(([start, count]): [number, number] => {
    for (let i = start; i < start + count; i++) indices[next++] = (index ? index.getX(i) : i) - span.vertexStart;
    return [next - count, count];
  });
  return {
    positions: floats(attributes.position, 3, span),
    normals: optional(attributes.normal, 3),
    uv0: optional(attributes.uv, 2),
    uv1: optional(attributes.uv1, 2),
    colors: [mesh.material].flat().some((material) => material?.vertexColors)
      ? optional(attributes.color, 4)
      : undefined,
    indices,
    parts,
  };
}

/** Groups count only where there is a list of materials. */
function wholeSpan({ geometry: { attributes, index, groups, drawRange }, material }: Mesh): Span {
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const parts = (Array.isArray(material) ? groups : [drawRange]).map(({ start, count }): [number, number] => {
    const first = Math.max(start, drawRange.start);
    return [first, 3 * Math.floor(Math.max(0, Math.min(start + count, end) - first) / 3)];
  });
  return { vertexStart: 0, vertexCount: attributes.position.count, parts };
}

function versionOf({ geometry: { id, attributes, index, drawRange, groups } }: Mesh): string {
  const position = attributes.position as Attribute;
  const { version } = 'data' in position ? position.data : position;
  return [
    id,
    (position as BufferAttribute).id,
    version,
    position.count,
    index?.version,
    drawRange.start,
    drawRange.count,
    groups.length,
  ].join();
}

/** For each joint, from the bound mesh to the posed one, in the mesh's own space. */
function jointMatrices({ skeleton, bindMatrix, bindMatrixInverse }: Mesh): number[] {
  if (!skeleton || !bindMatrix || !bindMatrixInverse) return [];
  const matrix = bindMatrix.clone();
  return skeleton.bones.flatMap((bone, joint) => {
    matrix.copy(bindMatrixInverse);
    if (bone) matrix.multiply(bone.matrixWorld).multiply(skeleton.boneInverses[joint]);
    return [...matrix.multiply(bindMatrix).elements];
  });
}

function readPosed(mesh: Mesh, joints: number[], weights: number[]): Geometry {
  const span = wholeSpan(mesh);
  const geometry = readSpan(mesh, span);
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry;
  for (const [values, targets] of [
    [geometry.positions, morphAttributes.position],
    [geometry.normals, morphAttributes.normal],
  ] as const) {
    const base = morphTargetsRelative ? undefined : values?.slice();
    targets?.forEach((target, i) => {
      if (values && weights[i]) addMorph(values, floats(target, 3, span), weights[i], base);
    });
  }
  const { skinIndex, skinWeight } = attributes;
  if (joints.length > 0 && skinIndex && skinWeight)
    skin(geometry, floats(skinIndex, 4, span), floats(skinWeight, 4, span), joints);
  return geometry;
}

/** The mesh's geometry as it is posed. Meshes that are neither skinned nor morphed share theirs. */
export function recordGeometry(out: Recorder, mesh: Mesh): Handle {
  const { geometry, material } = mesh;
  if (!geometry?.attributes?.position?.array) return 0;
  const [joints, weights] = [jointMatrices(mesh), mesh.morphTargetInfluences ?? []];
  if (joints.length === 0 && !weights.some(Boolean)) {
    const owner = Array.isArray(material) ? geometry.groups : geometry;
    return out.geometry(owner, versionOf(mesh), () => readSpan(mesh, wholeSpan(mesh)));
  }
  const version = [versionOf(mesh), fingerprint(joints), fingerprint(weights)].join();
  return out.geometry(mesh, version, () => readPosed(mesh, joints, weights));
}

export function recordBatchedGeometry(out: Recorder, mesh: BatchedMesh, geometryIndex: number): Handle {
  const range = mesh._geometryInfo?.[geometryIndex];
  if (!range) return 0;
  return out.geometry(range, versionOf(mesh), () => readSpan(mesh, { ...range, parts: [[range.start, range.count]] }));
}
