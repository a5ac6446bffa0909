import { CULL_TRIANGLES_WGSL, MERGED_CASTER_WGSL } from '../../shaders/mesh/mergedCasters.ts';
import { LIGHT_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import { type CasterState, casterKey, casterStages, VIEW_DEPTH } from '../materials/meshPipelines.ts';

/** The pipelines of merged draws. They are built in the background from the first view that wants them. */
export class MergePipelines {
  readonly cullLayout: GPUBindGroupLayout;
  readonly drawLayout: GPUBindGroupLayout;
  private readonly services: Services;

  constructor(services: Services) {
    const { COMPUTE, VERTEX } = GPUShaderStage;
    const layout = (visibility: number, buffers: GPUBufferBindingLayout[]): GPUBindGroupLayout =>
      services.device.createBindGroupLayout({
        entries: buffers.map((buffer, binding) => ({ binding, visibility, buffer })),
      });
    const [read, write] = [{ type: 'read-only-storage' }, { type: 'storage' }] as const;
    this.services = services;
    this.cullLayout = layout(COMPUTE, [read, read, read, read, { hasDynamicOffset: true }, write, write]);
    this.drawLayout = layout(VERTEX, [read, read]);
  }

  cull(): GPUComputePipeline | undefined {
    const { device, layouts, pipelines, tasks } = this.services;
    const describe = (): GPUComputePipelineDescriptor => ({
      // With the shadows' group too, it would pass the eight storage buffers that every device has.
      layout: device.createPipelineLayout({
        bindGroupLayouts: [layouts.frame.layout, this.cullLayout, layouts.instances.layout],
      }),
      compute: { module: pipelines.module('cull triangles', () => CULL_TRIANGLES_WGSL) },
    });
    return tasks.optional(() => pipelines.compute('cull triangles', describe)).value;
  }

  draw(state: CasterState): GPURenderPipeline | undefined {
    const { layouts, pipelines, tasks } = this.services;
    const describe = (): GPURenderPipelineDescriptor => {
      const module = pipelines.module('merged casters', () => MERGED_CASTER_WGSL);
      const layout = layouts.pipeline(this.drawLayout);
      return { layout, vertex: { module }, ...casterStages(state), ...(state.occluder && occluderStages(module)) };
    };
    const key = `merged ${state.occluder ? 'occluders' : 'casters'}, ${casterKey(state)}`;
    return tasks.optional(() => pipelines.render(key, describe)).value;
  }
}

/**
 * A depth pre-pass that leaves each occluder a little further off than it is. The draws that follow still pass their own
 * test there, in their own order, so of two surfaces in one plane the same one shows.
 */
const occluderStages = (module: GPUShaderModule): Partial<GPURenderPipelineDescriptor> => ({
  fragment: { module, targets: [{ format: LIGHT_FORMAT, writeMask: 0 }] },
  multisample: { count: 4 },
  depthStencil: { ...VIEW_DEPTH, depthBias: -16 },
});
