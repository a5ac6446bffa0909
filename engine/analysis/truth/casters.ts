import { mat3d } from 'wgpu-matrix';
import { cross, dot, type Vec3 } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import { textureConstants } from '../../render/materials/materials.ts';
import { CASTS, type World } from '../../render/world/world.ts';
import { displayName } from '../../scene/fields.ts';
import { InputError } from '../../scene/inputError.ts';
import { layOutStructs, packStruct, type StructValues, writeStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import { listNames } from '../../text/format.ts';
import { AlphaMaps, alphaPipeline } from './alphaMaps.ts';
import { buildBvh, COUNT_BITS, NODE_WORDS } from './bvh.ts';
import type { Inspection } from './inspection.ts';
import { cornerAttributes, type PartTree, partTree } from './partTrees.ts';
import { CASTER_STRUCT } from './rayShader.ts';
import { shareThread } from './shareThread.ts';

/** Sixteen steps of a float: a position goes through a matrix, clipping and interpolation before a ray starts from it. */
const ROUNDING = 1e-6;
const SOLID = { alphaCutoff: -1 };

/** A frame's casters as the ray shader takes them. */
export interface Casters {
  bindings: (GPUBuffer | GPUTextureView)[];
  /** Every instance counted. */
  triangles: number;
  warnings: string[];
}

/** Arrays that will lie end to end in one buffer. */
class Pile {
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
  const { world, services } = drawn.resources;
  const { batches, batchOfSlot } = world.batching;
  const { Caster } = layOutStructs(CASTER_STRUCT);
  const inverses: (Float64Array | null)[] = [];
  await inspection.inSlices(batchOfSlot.length, (slot) =>
    inverses.push(casts(drawn, slot) ? inverseOf(world, slot) : null),
  );
  const slots = [...inverses.keys()].filter((slot) => inverses[slot]);
  const [nodes, floats, alphaUses] = [new Pile(), new Pile(), new Pile()];
  nodes.add(await inspection.wait(instanceNodes(world, slots)));

  const trees = new Map<number, PartTree>();
  for (const batch of new Set(slots.map((slot) => batchOfSlot[slot]))) {
    trees.set(batch, await inspection.wait(partTree(batches[batch].mesh, batches[batch].part)));
    await inspection.wait(shareThread());
  }
  const pipeline = await inspection.wait(alphaPipeline(services));

  const alphaMaps = new AlphaMaps(device);
  const cutOut = (batch: number, tree: PartTree): StructValues => {
    const { mesh, material } = batches[batch];
    const uses = alphaMaps.add(material, drawn.prepared.materials[batch]);
    const firstAlphaMap = (alphaUses.length * 4) / STRUCTS.TextureUse.size;
    for (const { use, layer } of uses)
      alphaUses.add(new Float32Array(packStruct(STRUCTS.TextureUse, { ...textureConstants(use), present: layer })));
    const firstCorner = floats.add(cornerAttributes(mesh, tree));
    return { alphaCutoff: material.alphaCutoff, firstCorner, firstAlphaMap, alphaMapCount: uses.length };
  };
  const shared = new Map<number, StructValues>();
  for (const [batch, tree] of trees) {
    shared.set(batch, {
      firstNode: nodes.add(tree.nodes) / NODE_WORDS,
      nodeCount: tree.nodes.length / NODE_WORDS,
      firstPosition: floats.add(tree.positions),
      ...(batches[batch].material.alphaMode === 'opaque' ? SOLID : cutOut(batch, tree)),
    });
  }

  const records = new Float32Array((inverses.length * Caster.size) / 4);
  const out = new DataView(records.buffer);
  let triangles = 0;
  await inspection.inSlices(inverses.length, (slot) => {
    const localFromWorld = inverses[slot];
    const rounding = ROUNDING * Math.max(...relativeBox(world, slot).map(Math.abs));
    writeStruct(out, slot * Caster.size, Caster, { rounding });
    if (!localFromWorld) return;
    writeStruct(out, slot * Caster.size, Caster, { localFromWorld, ...shared.get(batchOfSlot[slot]) });
    triangles += (trees.get(batchOfSlot[slot])?.vertices.length ?? 0) / 3;
  });
  const casters = new Pile();
  casters.add(records);

  const buffers = [nodes, casters, floats, alphaUses].map((pile) => pile.upload(inspection));
  const alpha = inspection.own(alphaMaps.draw(pipeline)).createView({ dimension: '2d-array' });
  const warnings = shaderCutOutWarnings(drawn, [...trees.keys()]);
  if (alphaMaps.overflowed) warnings.push('There are too many cut-out images to trace; the last ones count as solid.');
  return { bindings: [...buffers, alpha], triangles, warnings };
}

function casts({ resources: { world, geometry } }: DrawnFrame, slot: number): boolean {
  const { mesh } = world.batching.batches[world.batching.batchOfSlot[slot]];
  return (world.boxes.flags[slot] & CASTS) !== 0 && geometry.placeOf(mesh) !== undefined;
}

function relativeBox({ graph, batching, origin }: World, slot: number): number[] {
  return [0, 1, 2, 3, 4, 5].map((i) => graph.boxes[batching.entityOfSlot[slot] * 6 + i] - origin[i % 3]);
}

/** The hierarchy of the instances. Each leaf names its slot. */
async function instanceNodes(world: World, slots: number[]): Promise<Float32Array<ArrayBuffer>> {
  // With nothing to cast, one empty node says that there are none.
  if (slots.length === 0) return new Float32Array(NODE_WORDS);
  const boxes = new Float32Array(slots.length * 6);
  for (const [item, slot] of slots.entries()) boxes.set(relativeBox(world, slot), item * 6);
  const { nodes, order } = await buildBvh(boxes, 1);
  const words = new Uint32Array(nodes.buffer);
  for (let at = NODE_WORDS - 1; at < words.length; at += NODE_WORDS)
    if (words[at] !== 0) words[at] = (slots[order[words[at] >>> COUNT_BITS]] << COUNT_BITS) | 1;
  return nodes;
}

/**
 * The inverse of an instance's rotation and scale, or null if it has shrunk to a line or a point. A shape that is
 * flattened still casts, but has no inverse: its cofactors point along the lost axis, and give it a trace of thickness.
 */
function inverseOf({ graph, batching }: World, slot: number): Float64Array | null {
  const matrix = mat3d.fromMat4(graph.worldMatrix(batching.entityOfSlot[slot]));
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

function shaderCutOutWarnings({ resources, prepared, scene }: DrawnFrame, castingBatches: number[]): string[] {
  const { batches, entityOfSlot } = resources.world.batching;
  const names = castingBatches
    .filter((batch) => prepared.materials[batch].type === 'custom' && batches[batch].material.alphaMode !== 'opaque')
    .map((batch) => displayName(scene.entities[entityOfSlot[batches[batch].firstSlot]]));
  if (names.length === 0) return [];
  return [`Rays do not run custom shaders, so holes that one cuts in ${listNames(names, 4)} count as solid.`];
}
