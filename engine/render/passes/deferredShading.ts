import { writeStruct } from '../../shaders/layout/structLayout.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import { DEFERRED_BATCH, DRAW_VISIBILITY_WGSL, MAX_DEFERRED } from '../../shaders/mesh/visibilityBuffer.ts';
import { deferredShadingWgsl } from '../../shaders/post/deferredShading.ts';
import type { Specialisation } from '../../shadows/rules/shadowRules.ts';
import { createBindGroup, GrowingBuffer } from '../device/buffers.ts';
import { LIGHT_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { BatchDraw, Drawables } from '../materials/batchDraws.ts';
import { type DrawnMaterial, reflectanceConstants } from '../materials/materials.ts';
import { casterKey, casterStages, VIEW_DEPTH } from '../materials/meshPipelines.ts';
import { findChainEnds } from '../visibility/chains.ts';
import type { Batch } from '../world/batches.ts';
import { ATTRIBUTE_WORDS, type Geometry, VERTEX_BUFFERS } from '../world/geometry.ts';
import { type FinishPlan, type FinishStep, finishStep } from './finishPass.ts';

/** The batches that are drawn into the visibility buffer, and the step that lights them in place of the plain resolve. */
export interface Deferred {
  /** By batch. Undefined for those that are lit as they are drawn. */
  draws: (BatchDraw | undefined)[];
  chainEnds: Uint32Array;
  resolve: FinishStep;
}

/** One compute pass cannot bind every material's textures, so it lights only the materials that have none. */
function isDeferrable({ mesh, part, firstInstance, count }: Batch, { program: { features } }: DrawnMaterial): boolean {
  const plain = features !== undefined && features.textures === 0 && !features.cutOut && !features.mirror;
  const named =
    firstInstance + count <= MAX_DEFERRED.instances && mesh.parts[part].indexCount <= MAX_DEFERRED.triangles * 3;
  return plain && named;
}

/**
 * Deferred shading from a visibility buffer. A fragment shader lights whole 2 × 2 quads for every triangle that it is
 * given, hidden or not. This lights only what is left to be seen, which is several times less where triangles are small.
 */
export class DeferredShading {
  private made?: { layout: GPUBindGroupLayout; batchOfInstance: GrowingBuffer; batches: GrowingBuffer };
  private readonly services: Services;
  private readonly geometry: Geometry;

  constructor(services: Services, geometry: Geometry) {
    this.services = services;
    this.geometry = geometry;
  }

  /** Undefined if nothing can be deferred. Its pipelines are built in the background, and it overwrites the tables of the last. */
  prepare(
    { batches, materials }: Drawables,
    batchOfInstance: Uint32Array,
    forward: BatchDraw[],
    plainResolve: FinishStep,
    lighting: LightingFeatures,
    fixed: Specialisation,
  ): Deferred | undefined {
    const { services, geometry } = this;
    const { device, tasks } = services;
    const { storage } = geometry;
    const chosen = batches.map((batch, index) => isDeferrable(batch, materials[index]));
    if (!storage || !chosen.includes(true)) return undefined;

    this.made ??= create(device);
    const { made } = this;
    made.batches.resize(batches.length * DEFERRED_BATCH.size);
    made.batchOfInstance.resize(batchOfInstance.byteLength);
    const buffers = [storage.positions, storage.indices, made.batchOfInstance.buffer, made.batches.buffer];
    const [group, indices] = [createBindGroup(device, made.layout, buffers), geometry.provokingBuffer()];
    const drawOf = (batch: Batch, { indexCount, firstIndex }: BatchDraw): BatchDraw => ({
      // Every field, in the order of the other draws: objects of one shape are several times quicker to record from.
      pipeline: drawPipeline(services, made.layout, batch),
      fromOutside: undefined,
      mergeable: undefined,
      indices,
      group,
      blended: false,
      indexCount,
      firstIndex,
      baseVertex: 0,
    });
    const draws = tasks.optional(() => batches.map((batch, i) => (chosen[i] ? drawOf(batch, forward[i]) : undefined)));
    const chainEnds = findChainEnds(batches, draws);
    made.batches.write(0, packBatches(batches, materials, forward, chainEnds));
    device.queue.writeBuffer(made.batchOfInstance.buffer, 0, batchOfInstance as Uint32Array<ArrayBuffer>);

    const program: FinishPlan['program'] = {
      key: `deferred, ${lighting.shadows.key}, ${fixed.lightLoop.key}`,
      wgsl: (targets) => deferredShadingWgsl(targets, lighting, fixed.lightLoop, ATTRIBUTE_WORDS),
      entryPoint: 'main',
      fixed,
    };
    const plan = { ...plainResolve.plan, name: 'Main view', storage: [...buffers, storage.attributes], program };
    return { draws, chainEnds, resolve: tasks.optional(() => finishStep(services, plan)) };
  }

  destroy(): void {
    this.made?.batchOfInstance.destroy();
    this.made?.batches.destroy();
  }
}

function packBatches(
  batches: Batch[],
  materials: DrawnMaterial[],
  draws: BatchDraw[],
  chainEnds: Uint32Array,
): ArrayBuffer {
  const records = new DataView(new ArrayBuffer(batches.length * DEFERRED_BATCH.size));
  for (const [index, { material }] of batches.entries()) {
    const { firstIndex, baseVertex } = draws[index];
    const { standard } = materials[index].program;
    const values = { firstIndex, baseVertex, chainEnd: chainEnds[index], standard, ...reflectanceConstants(material) };
    writeStruct(records, index * DEFERRED_BATCH.size, DEFERRED_BATCH, values);
  }
  return records.buffer;
}

function create(device: GPUDevice): NonNullable<DeferredShading['made']> {
  const entry = { visibility: GPUShaderStage.VERTEX, buffer: { type: 'read-only-storage' } } as const;
  return {
    layout: device.createBindGroupLayout({ entries: [0, 1, 2, 3].map((binding) => ({ ...entry, binding })) }),
    batchOfInstance: new GrowingBuffer(device, 'batch of each instance', GPUBufferUsage.STORAGE),
    batches: new GrowingBuffer(device, 'deferred batches', GPUBufferUsage.STORAGE),
  };
}

function drawPipeline(
  { layouts, pipelines }: Services,
  layout: GPUBindGroupLayout,
  { material, flipped }: Batch,
): Task<GPURenderPipeline> {
  const state = { cullMode: material.twoSided ? 'none' : 'back', flipped } as const;
  return pipelines.render(`visibility buffer, ${casterKey(state)}`, () => {
    const module = pipelines.module('visibility buffer', () => DRAW_VISIBILITY_WGSL);
    return {
      layout: layouts.pipeline(layout),
      vertex: { module, buffers: [null, VERTEX_BUFFERS[1]] },
      fragment: { module, targets: [{ format: LIGHT_FORMAT }] },
      primitive: casterStages(state).primitive,
      multisample: { count: 4 },
      depthStencil: VIEW_DEPTH,
    };
  });
}
