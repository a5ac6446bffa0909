import { variantOf } from '../conversions.ts';
import { fingerprint } from '../deform.ts';
import type { Geometry, Handle } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { COUNTER_CLOCKWISE, windingOf, worldSign } from './space.ts';
import type { Mesh } from './types.ts';

export const isDeformed = (mesh: Mesh): boolean => !!(mesh.useBones || mesh.morphTargetManager);

/** The first index of each part, its count, and 1 if its winding must be reversed. */
function partsOf(mesh: Mesh, sign: number): number[][] {
  const isMirrored = sign !== worldSign(mesh.getScene());
  return mesh.subMeshes.map((part) => [
    ...(mesh.isUnIndexed ? [part.verticesStart, part.verticesCount] : [part.indexStart, part.indexCount]),
    Number((windingOf(mesh, part.getMaterial()) === COUNTER_CLOCKWISE) === isMirrored),
  ]);
}

function readGeometry(mesh: Mesh, sign: number, parts: number[][]): Geometry {
  // Skinning on the CPU leaves the pose in the buffers.
  const skins = mesh.computeBonesUsingShaders;
  const copy = (values: ArrayLike<number> | null): Float32Array | undefined =>
    values ? Float32Array.from(values) : undefined;
  const positions = copy(mesh.getPositionData(skins, true)) ?? new Float32Array();
  const normals = copy(mesh.getNormalsData(skins, true));
  for (const values of [positions, normals ?? []]) for (let i = 0; i < values.length; i += 3) values[i] *= sign;

  const given = mesh.isUnIndexed ? null : mesh.getIndices();
  const indices = new Uint32Array(given?.length ?? positions.length / 3);
  for (const [first, count, reversed] of parts)
    for (let i = 0; i < count; i++) {
      const from = first + (reversed ? i + 2 - 2 * (i % 3) : i);
      indices[first + i] = given ? given[from] : from;
    }
  const colors = copy(mesh.useVertexColors ? mesh.getVerticesData('color') : null);
  return {
    ...{ positions, normals, indices, parts: parts.map(([first, count]) => [first, count]) },
    ...{ uv0: copy(mesh.getVerticesData('uv')), uv1: copy(mesh.getVerticesData('uv2')) },
    colors: 3 * (colors?.length ?? 0) === 4 * positions.length ? colors : undefined,
  };
}

/** As it is posed. `sign` is −1 to mirror it. */
export function recordGeometry(out: Recorder, mesh: Mesh, sign: number): Handle {
  const { geometry, skeleton, morphTargetManager: morphs } = mesh;
  const buffer = mesh.getVertexBuffer('position');
  if (!geometry || !buffer?.getData()) {
    if (buffer) out.omit('Meshes whose vertices are kept only on the GPU', mesh.name);
    return 0;
  }
  if (mesh.bakedVertexAnimationManager) out.omit('Baked vertex animation, so these are captured at rest', mesh.name);
  const parts = partsOf(mesh, sign);
  const layout = [sign, parts].join();
  const version = [
    ...[layout, buffer.uniqueId, mesh.getTotalVertices()],
    buffer.isUpdatable() && fingerprint(mesh.getVerticesData('position') ?? []),
    mesh.useBones && skeleton && fingerprint(skeleton.getTransformMatrices(mesh) ?? []),
    Array.from({ length: morphs?.numTargets ?? 0 }, (_, i) => morphs?.getTarget(i).influence),
  ].join();
  const owner = isDeformed(mesh) ? mesh : variantOf(geometry, layout);
  return out.geometry(owner, version, () => readGeometry(mesh, sign, parts));
}
