import { CULL_TRIANGLES_WGSL, MERGED_CASTER_WGSL } from '../../shaders/mesh/mergedCasters.ts';
import type { Services } from '../device/services.ts';
import { type CasterState, casterKey, casterStages } from '../materials/meshPipelines.ts';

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
    const describe = (): GPURenderPipelineDescriptor => ({
      layout: layouts.pipeline(this.drawLayout),
      vertex: { module: pipelines.module('merged casters', () => MERGED_CASTER_WGSL) },
      ...casterStages(state),
    });
    return tasks.optional(() => pipelines.render(`merged casters, ${casterKey(state)}`, describe)).value;
  }
}
