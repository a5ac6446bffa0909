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
import type { Batch } from '../world/batches.ts';
import { ATTRIBUTE_WORDS, type Geometry, VERTEX_BUFFERS } from '../world/geometry.ts';
import { type FinishStep, finishStep } from './finishPass.ts';

/** The batches that are drawn into the visibility buffer, and the step that lights them in place of the plain resolve. */
export interface Deferred {
  /** By batch. Undefined for those that are lit as they are drawn. */
  draws: (BatchDraw | undefined)[];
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
    drawables: Drawables,
    batchOfInstance: Uint32Array,
    forward: BatchDraw[],
    resolve: FinishStep,
    lighting: LightingFeatures,
    fixed: Specialisation,
  ): Deferred | undefined {
    const { services } = this;
    const { batches, materials } = drawables;
    const { storage } = this.geometry;
    const chosen = batches.map((batch, index) => isDeferrable(batch, materials[index]));
    if (!storage || !chosen.includes(true)) return undefined;

    this.made ??= create(services.device);
    const { made } = this;
    const records = new DataView(new ArrayBuffer(batches.length * DEFERRED_BATCH.size));
    for (const [index, { material }] of batches.entries()) {
      if (!chosen[index]) continue;
      const { firstIndex, baseVertex } = forward[index];
      const { standard } = materials[index].program;
      const values = { firstIndex, baseVertex, standard, ...reflectanceConstants(material) };
      writeStruct(records, index * DEFERRED_BATCH.size, DEFERRED_BATCH, values);
    }
    made.batches.resize(records.byteLength);
    made.batches.write(0, records.buffer);
    made.batchOfInstance.resize(batchOfInstance.byteLength);
    services.device.queue.writeBuffer(made.batchOfInstance.buffer, 0, batchOfInstance as Uint32Array<ArrayBuffer>);

    const buffers = [storage.positions, storage.indices, made.batchOfInstance.buffer, made.batches.buffer];
    const group = createBindGroup(services.device, made.layout, buffers);
    const indices = this.geometry.provokingBuffer();
    return services.tasks.optional(() => ({
      draws: batches.map((batch, index): BatchDraw | undefined => {
        if (!chosen[index]) return undefined;
        const { indexCount, firstIndex } = forward[index];
        // Every field, in the order of the other draws: objects of one shape are several times quicker to record from.
        return {
          pipeline: drawPipeline(services, made.layout, batch),
          fromOutside: undefined,
          mergeable: undefined,
          indices,
          group,
          blended: false,
          indexCount,
          firstIndex,
          baseVertex: firstIndex - batch.mesh.parts[batch.part].firstIndex,
        };
      }),
      resolve: finishStep(services, {
        ...resolve.plan,
        name: 'Main view',
        storage: [...buffers, storage.attributes],
        program: {
          key: `deferred, ${lighting.shadows.key}, ${fixed.lightLoop.key}`,
          wgsl: (targets) => deferredShadingWgsl(targets, lighting, fixed.lightLoop, ATTRIBUTE_WORDS),
          entryPoint: 'main',
          fixed,
        },
      }),
    }));
  }

  destroy(): void {
    this.made?.batchOfInstance.destroy();
    this.made?.batches.destroy();
  }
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
