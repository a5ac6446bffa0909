import { COPY_WGSL } from '../../shaders/post/screenPrograms.ts';
import type { Services } from './services.ts';
import type { Task } from './tasks.ts';

/** A pipeline that runs one fragment entry point over a whole target. */
export function screenPipeline(
  module: GPUShaderModule,
  entryPoint: string,
  format: GPUTextureFormat,
  layout: GPUPipelineLayout | 'auto' = 'auto',
): GPURenderPipelineDescriptor {
  return {
    layout,
    vertex: { module, entryPoint: 'screenVertex' },
    fragment: { module, entryPoint, targets: [{ format }] },
  };
}

export function copyPipeline(
  { pipelines }: Services,
  entryPoint: 'copyMain' | 'resampleMain' | 'cookieMain',
  format: GPUTextureFormat,
): Task<GPURenderPipeline> {
  return pipelines.render(`${entryPoint} ${format}`, () =>
    screenPipeline(
      pipelines.module('copy', () => COPY_WGSL),
      entryPoint,
      format,
    ),
  );
}

/** Fills `view` with a pipeline that has a single bind group. */
export function drawScreen(
  encoder: GPUCommandEncoder,
  view: GPUTextureView,
  pipeline: GPURenderPipeline,
  group: GPUBindGroup,
): void {
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
  pass.draw(3);
  pass.end();
}
