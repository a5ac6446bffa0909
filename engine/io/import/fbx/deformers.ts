import { Matrix4 } from 'three';
import { checkLimit } from '../../limits.ts';
import type { ModelBuilder } from '../builder.ts';
import type { Vertices } from '../geometry.ts';
import type { FbxObject } from './objects.ts';
import { numbersOf, textOf } from './records.ts';
import { perVertex } from './surfaces.ts';

const MAX_INFLUENCES = 8;

/** Maya adds a skinned mesh's own transform to that of its joints. The FBX SDK and glTF do not. */
export const MOVED_SKIN_WARNING =
  'A skinned mesh follows its joints alone, so moving or instancing the mesh itself has no effect.';

export interface FbxSkin {
  influences: Vertices['influences'];
  inverseBinds: number[];
  /** The last is undefined. It stands for the mesh itself, which the vertices with no weight follow. */
  joints: (FbxObject | undefined)[];
}

const pointCount = ({ record }: FbxObject): number => Math.floor(numbersOf(record, 'Vertices').length / 3);

/** `geometric` is the node's geometric transform. */
export function readSkin(
  geometry: FbxObject,
  points: Int32Array,
  geometric: Matrix4,
  builder: ModelBuilder,
): FbxSkin | undefined {
  const [skin] = geometry.list('Deformer', 'Skin');
  const clusters = skin?.list('Deformer', 'Cluster').filter((cluster) => cluster.list('Model').length > 0) ?? [];
  if (clusters.length === 0) return undefined;
  checkLimit('joints', clusters.length + 1, 'The model');
  if (/DualQuaternion|Blend/.test(textOf(skin.record, 'SkinningType')))
    builder.warn('Dual-quaternion skins are blended linearly, so their joints lose volume where they twist.');

  const count = pointCount(geometry);
  checkLimit('vertices', count, 'The model');
  const [joints, weights] = [0, 1].map(() => new Float32Array(count * MAX_INFLUENCES));
  let most = 1;
  clusters.forEach(({ record }, joint) => {
    const amounts = numbersOf(record, 'Weights');
    numbersOf(record, 'Indexes').forEach((point: number, i: number) => {
      if (!(point >= 0 && point < count)) return;
      const own = weights.subarray(point * MAX_INFLUENCES, (point + 1) * MAX_INFLUENCES);
      const weakest = own.indexOf(Math.min(...own));
      if (!(amounts[i] > own[weakest])) return;
      own[weakest] = amounts[i];
      joints[point * MAX_INFLUENCES + weakest] = joint;
      most = Math.max(most, weakest + 1);
    });
  });
  for (let at = 0; at < weights.length; at += MAX_INFLUENCES) {
    if (weights[at] === 0) [joints[at], weights[at]] = [clusters.length, 1];
  }

  const setOf = (values: Float32Array, set: number): Float32Array =>
    new Float32Array(points.length * 4).map((_, i) => values[points[i >> 2] * MAX_INFLUENCES + set * 4 + (i & 3)]);
  // In a file, a cluster's Transform takes the mesh's node to its bone.
  const inverseBindOf = ({ record }: FbxObject): number[] => {
    const stored = numbersOf(record, 'Transform');
    const sound = stored.length === 16 && stored.every(Number.isFinite);
    return (sound ? new Matrix4().fromArray(stored) : new Matrix4()).multiply(geometric).elements;
  };
  return {
    influences: (most > 4 ? [0, 1] : [0]).map((set) => ({ joints: setOf(joints, set), weights: setOf(weights, set) })),
    inverseBinds: [...clusters.flatMap(inverseBindOf), ...geometric.elements],
    joints: [...clusters.map((cluster) => cluster.list('Model')[0]), undefined],
  };
}

/** Each is a slider of the geometry, from 0 to 100, that passes through one or more shapes. */
export const blendChannels = (geometry: FbxObject): FbxObject[] =>
  geometry.list('Deformer', 'BlendShape').flatMap((deformer) => deformer.list('Deformer', 'BlendShapeChannel'));

/** The percent at which each shape is reached. Blender stores a weight for each vertex there instead. */
function fullWeights(channel: FbxObject): Record<'byShape' | 'byVertex', ArrayLike<number>> {
  const stored = numbersOf(channel.record, 'FullWeights');
  return stored.length > channel.list('Geometry').length
    ? { byShape: [], byVertex: stored }
    : { byShape: stored, byVertex: [] };
}

/** A morph target for each shape of each channel. */
export function readMorphs(geometry: FbxObject, points: Int32Array): Vertices['morphs'] {
  const shapes = blendChannels(geometry).flatMap((channel) =>
    channel.list('Geometry').map(({ record }) => ({ record, percents: fullWeights(channel).byVertex })),
  );
  checkLimit('morphTargets', shapes.length, 'The model');
  checkLimit('unpackedBytes', shapes.length * Math.max(points.length, pointCount(geometry)) * 24, 'The model');
  return shapes.map(({ record, percents }) => {
    const [moved, offsets] = [numbersOf(record, 'Vertices'), new Float32Array(pointCount(geometry) * 3)];
    numbersOf(record, 'Indexes').forEach((point: number, i: number) => {
      for (let axis = 0; axis < 3; axis++)
        offsets[point * 3 + axis] = (moved[i * 3 + axis] * (percents[i] ?? 100)) / 100;
    });
    return { positions: perVertex(points, offsets, 3) };
  });
}

export const restPercent = (channel: FbxObject): number =>
  channel.own.has('DeformPercent')
    ? channel.number('DeformPercent')
    : numbersOf(channel.record, 'DeformPercent')[0] || 0;

/** The weights of a channel's shapes. The slider blends the two that it lies between, of which the first may be the base. */
export function shapeWeights(channel: FbxObject, percent: number): number[] {
  const full = fullWeights(channel).byShape;
  const stops = channel.list('Geometry').map((_, shape) => ({ shape, at: full[shape] || 100 }));
  const weights = stops.map(() => 0);
  if (stops.length === 0) return weights;
  const line = [...stops, { shape: -1, at: 0 }].sort((a, b) => a.at - b.at);
  const next = line.findIndex(({ at }, i) => i > 0 && (at >= percent || i === line.length - 1));
  const [from, to] = [line[next - 1], line[next]];
  const share = (percent - from.at) / (to.at - from.at || 1);
  if (from.shape >= 0) weights[from.shape] = 1 - share;
  if (to.shape >= 0) weights[to.shape] = share;
  return weights;
}
