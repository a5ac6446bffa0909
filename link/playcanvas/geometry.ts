import { addMorph, fingerprint, skin } from '../deform.ts';
import type { Geometry, Handle } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { Mesh, MeshInstance } from './types.ts';

const PRIMITIVE = { triangles: 4, strip: 5, fan: 6 };
/** What a normalised integer is divided by, for TYPE_INT8 to TYPE_UINT16. */
const FULL_SCALE = [127, 255, 32_767, 65_535];
const TYPE_FLOAT32 = 6;

/** `width` numbers a vertex. */
function stream(mesh: Mesh, semantic: string, width: number): Float32Array | undefined {
  const element = mesh.vertexBuffer?.format.elements.find(({ name }) => name === semantic);
  if (!element || element.dataType > TYPE_FLOAT32) return undefined;
  const stored: number[] = [];
  const count = mesh.getVertexStream(semantic, stored);
  const { numComponents, normalize, dataType } = element;
  const scale = (normalize && FULL_SCALE[dataType]) || 1;
  const values = new Float32Array(width * count);
  for (let vertex = 0; vertex < count; vertex++)
    for (let i = 0; i < Math.min(width, numComponents); i++)
      values[width * vertex + i] = stored[numComponents * vertex + i] / scale;
  return values;
}

function triangles(mesh: Mesh): Uint32Array {
  const [{ type, base, count, indexed, baseVertex = 0 }] = mesh.primitive;
  const stored: number[] = [];
  if (indexed) mesh.getIndices(stored);
  const corner = (i: number): number => {
    const [triangle, k] = [Math.floor(i / 3), i % 3];
    if (type === PRIMITIVE.triangles) return i;
    if (type === PRIMITIVE.fan) return k && triangle + k;
    return triangle + (triangle % 2 ? 2 - k : k);
  };
  const length = type === PRIMITIVE.triangles ? count - (count % 3) : 3 * (count - 2);
  return new Uint32Array(length).map((_, i) => (indexed ? stored[base + corner(i)] + baseVertex : base + corner(i)));
}

/** In the space of the mesh instance's node. PlayCanvas updates its own only for what is in view. */
function jointMatrices({ skinInstance, node }: MeshInstance): number[] {
  if (!skinInstance) return [];
  const toLocal = node.getWorldTransform().clone().invert();
  const joint = toLocal.clone();
  return skinInstance.bones.flatMap((bone, i) => [
    ...joint.mul2(toLocal, bone.getWorldTransform()).mul(skinInstance.skin.inverseBindPose[i]).data,
  ]);
}

function readGeometry(mesh: Mesh, matrices: number[], weights: number[]): Geometry {
  const indices = triangles(mesh);
  const geometry: Geometry = {
    ...{ positions: stream(mesh, 'POSITION', 3) ?? new Float32Array(), normals: stream(mesh, 'NORMAL', 3) },
    ...{ uv0: stream(mesh, 'TEXCOORD0', 2), uv1: stream(mesh, 'TEXCOORD1', 2), indices, parts: [[0, indices.length]] },
  };
  // A morph target's normals are kept only on the GPU.
  mesh.morph?.targets.forEach(({ deltaPositions }, i) => {
    if (weights[i] && deltaPositions) addMorph(geometry.positions, deltaPositions, weights[i]);
  });
  const [joints, shares] = [stream(mesh, 'BLENDINDICES', 4), stream(mesh, 'BLENDWEIGHT', 4)];
  if (matrices.length > 0 && joints && shares) skin(geometry, joints, shares, matrices);
  return geometry;
}

/** As it is posed. 0 if it has no triangles. */
export function recordGeometry(out: Recorder, instance: MeshInstance): Handle {
  const { mesh, morphInstance, node, renderStyle } = instance;
  const [buffer, primitive] = [mesh?.vertexBuffer, mesh?.primitive[0]];
  if (!mesh || !buffer || !primitive || primitive.count < 3) return 0;
  if (renderStyle !== 0 || primitive.type < PRIMITIVE.triangles || !buffer.storage) {
    out.omit('Wireframes, points, lines, and meshes that are kept only on the GPU', node.name);
    return 0;
  }
  const matrices = jointMatrices(instance);
  const weights = morphInstance?.morph.targets.map((_, i) => morphInstance.getWeight(i)) ?? [];
  const version = [
    ...[buffer.id, mesh._aabbVer, Object.values(primitive), fingerprint(matrices), weights],
    (buffer.usage !== 0 || !!Reflect.get(mesh, '_geometryData')) && fingerprint(stream(mesh, 'POSITION', 3) ?? []),
  ].join();
  const isPosed = matrices.length + weights.length > 0;
  return out.geometry(isPosed ? instance : mesh, version, () => readGeometry(mesh, matrices, weights));
}

/** Sixteen numbers for each hardware instance, or undefined if they are in a format that only a shader can read. */
export function instanceMatrices({ instancingData }: MeshInstance): Float32Array | undefined {
  const buffer = instancingData?.vertexBuffer;
  if (buffer?.format.size !== 64 || buffer.format.elements.length !== 4 || !buffer.storage) return undefined;
  const storage: ArrayBuffer | ArrayBufferView = buffer.storage;
  return ArrayBuffer.isView(storage)
    ? new Float32Array(storage.buffer, storage.byteOffset, storage.byteLength / 4)
    : new Float32Array(storage);
}
