import { cached, stable } from '../../cache/cached.ts';
import { sameFields } from '../../cache/equality.ts';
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
import type { Batch, Batching } from '../world/batches.ts';
import { ATTRIBUTE_WORDS, type Geometry, VERTEX_BUFFERS } from '../world/geometry.ts';
import { type FinishPlan, type FinishStep, finishStep } from './finishPass.ts';

/** The batches that are drawn into the visibility buffer, and the step that lights them in place of the plain resolve. */
export interface Deferred {
  /** By batch. Undefined for those that are lit as they are drawn. */
  draws: (BatchDraw | undefined)[];
  /** By batch. It follows the instances in place, since it changes no picture. */
  chainEnds: Uint32Array;
  resolve: FinishStep;
}

/** What the plain path would draw and resolve with, and what is fixed in its place. */
export interface DeferredInput {
  drawables: Drawables;
  forward: BatchDraw[];
  plainResolve: FinishStep;
  lighting: LightingFeatures;
  fixed: Specialisation;
}

type Tables = Record<'batchOfInstance' | 'batches', GrowingBuffer>;

/**
 * Deferred shading from a visibility buffer. A fragment shader lights whole 2 × 2 quads for every triangle that it is
 * given, hidden or not. This lights only what is left to be seen, which is several times less where triangles are small.
 */
export class DeferredShading {
  private tables: Tables | undefined;
  private readonly run = { describe: cached(describe), writeTables: cached(writeTables) };
  private readonly keep = stable<DeferredInput>(sameFields);
  private readonly services: Services;
  private readonly geometry: Geometry;

  constructor(services: Services, geometry: Geometry) {
    this.services = services;
    this.geometry = geometry;
  }

  /** Undefined if nothing can be deferred. It stays the same object while instances come and go, so a part of the picture can be drawn again. */
  prepare(given: DeferredInput, batching: Batching): Deferred | undefined {
    const { services, geometry, run } = this;
    const { device } = services;
    if (batching.batchOfInstance.length > MAX_DEFERRED.instances) return undefined;
    this.tables ??= {
      batchOfInstance: new GrowingBuffer(device, 'batch of each instance', GPUBufferUsage.STORAGE),
      batches: new GrowingBuffer(device, 'deferred batches', GPUBufferUsage.STORAGE),
    };
    const { batchOfInstance, batches } = this.tables;
    batchOfInstance.resize(batching.batchOfInstance.byteLength);
    batches.resize(batching.batches.length * DEFERRED_BATCH.size);
    const input = this.keep(given);
    const deferred = run.describe(services, geometry, input, batchOfInstance.buffer, batches.buffer);
    if (deferred) run.writeTables(this.tables, input, deferred, batching);
    return deferred;
  }

  destroy(): void {
    for (const buffer of Object.values(this.tables ?? {})) buffer.destroy();
  }
}

/** One compute pass cannot bind every material's textures, so it lights only the materials that have none. */
function isDeferrable({ mesh, part }: Batch, { program: { features } }: DrawnMaterial): boolean {
  const plain = features !== undefined && features.textures === 0 && !features.cutOut && !features.mirror;
  return plain && mesh.parts[part].indexCount <= MAX_DEFERRED.triangles * 3;
}

/** Its pipelines are built in the background. The geometry's buffers are replaced only along with the drawables. */
function describe(
  services: Services,
  geometry: Geometry,
  { drawables: { batches, materials }, forward, plainResolve, lighting, fixed }: DeferredInput,
  ...tables: GPUBuffer[]
): Deferred | undefined {
  const { device, tasks } = services;
  const { storage } = geometry;
  const chosen = batches.map((batch, index) => isDeferrable(batch, materials[index]));
  if (!storage?.attributes || !chosen.includes(true)) return undefined;

  const buffers = [storage.positions, storage.indices, ...tables];
  const entry = { visibility: GPUShaderStage.VERTEX, buffer: { type: 'read-only-storage' } } as const;
  const layout = device.createBindGroupLayout({ entries: buffers.map((_, binding) => ({ ...entry, binding })) });
  const [group, indices] = [createBindGroup(device, layout, buffers), geometry.provokingBuffer()];
  // Every field, in the order of the other draws: objects of one shape are several times quicker to record from.
  const drawOf = (batch: Batch, { indexCount, firstIndex }: BatchDraw): BatchDraw => ({
    pipeline: drawPipeline(services, layout, batch),
    fromOutside: undefined,
    mergeable: undefined,
    indices,
    group,
    blended: false,
    indexCount,
    firstIndex,
    baseVertex: 0,
  });
  const program: FinishPlan['program'] = {
    key: `deferred, ${lighting.shadows.key}, ${fixed.lightLoop.key}`,
    wgsl: (targets) => deferredShadingWgsl(targets, lighting, fixed.lightLoop, ATTRIBUTE_WORDS),
    entryPoint: 'main',
    fixed,
  };
  const plan = { ...plainResolve.plan, name: 'Main view', storage: [...buffers, storage.attributes], program };
  return tasks.optional(() => ({
    draws: batches.map((batch, index) => (chosen[index] ? drawOf(batch, forward[index]) : undefined)),
    chainEnds: new Uint32Array(batches.length),
    resolve: finishStep(services, plan),
  }));
}

function writeTables(
  tables: Tables,
  { drawables: { materials }, forward }: DeferredInput,
  { draws, chainEnds }: Deferred,
  { batches, batchOfInstance }: Batching,
): void {
  chainEnds.set(findChainEnds(batches, draws));
  const records = new DataView(new ArrayBuffer(batches.length * DEFERRED_BATCH.size));
  for (const [index, { material }] of batches.entries()) {
    if (!draws[index]) continue;
    const { firstIndex, baseVertex } = forward[index];
    const { standard } = materials[index].program;
    const values = { firstIndex, baseVertex, chainEnd: chainEnds[index], standard, ...reflectanceConstants(material) };
    writeStruct(records, index * DEFERRED_BATCH.size, DEFERRED_BATCH, values);
  }
  tables.batches.write(0, records.buffer);
  tables.batchOfInstance.write(0, batchOfInstance.buffer, batchOfInstance.byteOffset, batchOfInstance.byteLength);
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
