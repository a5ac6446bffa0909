import { dequal } from 'dequal';
import { mat3d } from 'wgpu-matrix';
import type { Mat4 } from '../../math/vectors.ts';
import { cross, dot, subtract, type Vec3 } from '../../math/vectors.ts';
import type { DrawnInstance } from '../../render/frame/drawnFrame.ts';
import { textureConstants } from '../../render/materials/materials.ts';
import { isFlipped } from '../../render/world/batches.ts';
import { displayName } from '../../scene/fields.ts';
import { InputError } from '../../scene/inputError.ts';
import type { CustomShader } from '../../scene/schema.ts';
import { mayDiscard } from '../../shaders/custom/mayDiscard.ts';
import { layOutStructs, packStruct, type StructValues, writeStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import { type Casting, castingFaces, type Faces } from '../../shadows/casting.ts';
import { listNames } from '../../text/format.ts';
import type { Inspection } from '../inspection.ts';
import { shareThread } from '../shareThread.ts';
import { AlphaMaps, alphaPipeline } from './alphaMaps.ts';
import { buildBvh, COUNT_BITS, NODE_WORDS } from './bvh.ts';
import { cornerAttributes, type PartTree, partTree } from './partTrees.ts';
import { CASTER_STRUCT, DRAWN_FACES } from './rayShader.ts';

/** Sixteen steps of a float: a position goes through a matrix, clipping and interpolation before a ray starts from it. */
const ROUNDING = 1e-6;
const SOLID = { alphaCutoff: -1 };
const OTHER_SIDE: Partial<Record<string, Faces>> = { front: 'back', back: 'front' };

/** A frame's casters as the ray shader takes them. */
export interface Casters {
  bindings: (GPUBuffer | GPUTextureView)[];
  /** Every instance counted. */
  triangles: number;
  warnings: string[];
  /** Some caster has a cut-off. */
  cutOuts: boolean;
  /** Tells the shader which faces one light's maps draw. */
  castAs(casting: Casting): void;
}

interface TracedInstance extends DrawnInstance {
  index: number;
  /** Its least corner and then its greatest, relative to the frame's origin. */
  box: number[];
  /** Null if it casts nothing. */
  localFromWorld: Float64Array | null;
}

/** Arrays that will lie end to end in one buffer. */
class PackedArrays {
  length = 0;
  private readonly places = new Map<Float32Array<ArrayBuffer>, number>();

  /** Returns the index of its first float. Adding an array again adds nothing. */
  add(array: Float32Array<ArrayBuffer>): number {
    const place = this.places.get(array) ?? this.length;
    if (!this.places.has(array)) this.length += array.length;
    this.places.set(array, place);
    return place;
  }

  upload(inspection: Inspection): GPUBuffer {
    const { device } = inspection;
    if (this.length * 4 > Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize))
      throw new InputError('The scene has too many triangles to trace: they do not fit in this adapter’s buffers.');
    const buffer = inspection.buffer(this.length * 4, GPUBufferUsage.STORAGE);
    for (const [array, place] of this.places) device.queue.writeBuffer(buffer, place * 4, array);
    return buffer;
  }
}

export async function uploadCasters(inspection: Inspection): Promise<Casters> {
  const { drawn, device } = inspection;
  const { Caster } = layOutStructs(CASTER_STRUCT);
  const instances: TracedInstance[] = [];
  await inspection.inSlices(drawn.instances.count, (index) => {
    const instance = drawn.instances.at(index);
    const { min, max } = instance.bounds;
    const box = [...subtract(min, drawn.origin), ...subtract(max, drawn.origin)];
    instances.push({
      ...instance,
      index,
      box,
      localFromWorld: instance.casts ? inverseOf(instance.worldFromLocal) : null,
    });
  });
  const casting = instances.filter(({ localFromWorld }) => localFromWorld);
  const [nodes, floats, alphaUses] = [new PackedArrays(), new PackedArrays(), new PackedArrays()];
  nodes.add(await inspection.wait(instanceNodes(casting)));

  /** One casting instance of each batch. */
  const examples = new Map(casting.toReversed().map((instance) => [instance.batch, instance]));
  const trees = new Map<number, PartTree>();
  for (const [batch, { mesh, part }] of examples) {
    trees.set(batch, await inspection.wait(partTree(mesh, part)));
    await inspection.wait(shareThread());
  }
  const pipeline = await inspection.wait(alphaPipeline(drawn.gpu));

  const alphaMaps = new AlphaMaps(device);
  const cutOut = ({ mesh, material, drawn: drawnMaterial }: DrawnInstance, tree: PartTree): StructValues => {
    const uses = alphaMaps.add(material, drawnMaterial);
    const firstAlphaMap = (alphaUses.length * 4) / STRUCTS.TextureUse.size;
    for (const { use, layer } of uses)
      alphaUses.add(new Float32Array(packStruct(STRUCTS.TextureUse, { ...textureConstants(use), present: layer })));
    const firstCorner = floats.add(cornerAttributes(mesh, tree));
    return { alphaCutoff: material.alphaCutoff, firstCorner, firstAlphaMap, alphaMapCount: uses.length };
  };
  const shared = new Map<number, StructValues>();
  for (const [batch, tree] of trees) {
    const example = examples.get(batch) as DrawnInstance;
    shared.set(batch, {
      firstNode: nodes.add(tree.nodes) / NODE_WORDS,
      nodeCount: tree.nodes.length / NODE_WORDS,
      firstPosition: floats.add(tree.positions),
      blended: example.material.alphaMode === 'blend',
      ...(example.material.alphaMode === 'opaque' ? SOLID : cutOut(example, tree)),
    });
  }

  const records = new Float32Array((instances.length * Caster.size) / 4);
  const out = new DataView(records.buffer);
  let triangles = 0;
  await inspection.inSlices(instances.length, (index) => {
    const { localFromWorld, box, batch } = instances[index];
    const rounding = ROUNDING * Math.max(...box.map(Math.abs));
    writeStruct(out, index * Caster.size, Caster, { rounding });
    if (!localFromWorld) return;
    writeStruct(out, index * Caster.size, Caster, { localFromWorld, ...shared.get(batch) });
    triangles += (trees.get(batch)?.vertices.length ?? 0) / 3;
  });
  const casters = new PackedArrays();
  casters.add(records);

  const buffers = [nodes, casters, floats, alphaUses].map((arrays) => arrays.upload(inspection));
  const alpha = inspection.own(alphaMaps.draw(pipeline)).createView({ dimension: '2d-array' });
  const warnings = shaderCutOutWarnings([...examples.values()].reverse(), drawn.scene.shaders);
  if (alphaMaps.overflowed) warnings.push('There are too many cut-out images to trace; the last ones count as solid.');
  if (alphaMaps.reduced)
    warnings.push('The cut-out images are too large to trace together, so they are read at less than full size.');
  let current: Casting | undefined;
  const castAs = (casting: Casting): void => {
    if (dequal(casting, current)) return;
    current = casting;
    for (const { index, material, worldFromLocal } of instances) {
      const faces = castingFaces(casting, material) ?? 'none';
      const reversed = casting.ignoresMirroring && isFlipped(worldFromLocal, 0);
      writeStruct(out, index * Caster.size, Caster, {
        drawnFaces: DRAWN_FACES[(reversed && OTHER_SIDE[faces]) || faces],
      });
    }
    device.queue.writeBuffer(buffers[1], 0, records);
  };
  const cutOuts = casting.some(({ material }) => material.alphaMode !== 'opaque');
  return { bindings: [...buffers, alpha], triangles, warnings, cutOuts, castAs };
}

/** The hierarchy of the instances. Each leaf names its instance. */
async function instanceNodes(instances: TracedInstance[]): Promise<Float32Array<ArrayBuffer>> {
  // With nothing to cast, one empty node says that there are none.
  if (instances.length === 0) return new Float32Array(NODE_WORDS);
  const boxes = new Float32Array(instances.length * 6);
  for (const [item, { box }] of instances.entries()) boxes.set(box, item * 6);
  const { nodes, order } = await buildBvh(boxes, 1);
  const words = new Uint32Array(nodes.buffer);
  for (let at = NODE_WORDS - 1; at < words.length; at += NODE_WORDS)
    if (words[at] !== 0) words[at] = (instances[order[words[at] >>> COUNT_BITS]].index << COUNT_BITS) | 1;
  return nodes;
}

/**
 * The inverse of an instance's rotation and scale, or null if it has shrunk to a line or a point. A shape that is
 * flattened still casts, but has no inverse: its cofactors point along the lost axis, and give it a trace of thickness.
 */
export function inverseOf(worldFromLocal: Mat4): Float64Array | null {
  const matrix = mat3d.fromMat4(worldFromLocal);
  const [x, y, z] = [0, 4, 8].map((at): Vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const cofactors = [cross(y, z), cross(z, x), cross(x, y)];
  const area = Math.hypot(...cofactors.flat());
  if (area < 1e-30) return null;
  const thickness = Math.sqrt(area) * 1e-7;
  if (Math.abs(dot(x, cofactors[0])) < (area * thickness) / 2) {
    for (let i = 0; i < 9; i++) matrix[i + ((i / 3) | 0)] += (cofactors[(i / 3) | 0][i % 3] / area) * thickness;
  }
  return mat3d.inverse(matrix);
}

function shaderCutOutWarnings(casters: DrawnInstance[], shaders: readonly CustomShader[]): string[] {
  const discarding = new Set<string | null>(shaders.filter(({ source }) => mayDiscard(source)).map(({ id }) => id));
  const names = casters
    .filter(
      ({ drawn, material }) =>
        drawn.type === 'custom' && (material.alphaMode !== 'opaque' || discarding.has(material.shader)),
    )
    .map(({ entity }) => displayName(entity));
  if (names.length === 0) return [];
  return [
    `Rays do not run custom shaders, so holes that one cuts in ${listNames(names, 4)} count as solid, and the light through them as wrong.`,
  ];
}
