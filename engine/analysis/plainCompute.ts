import { compiled, type Pipelines } from '../render/device/pipelines.ts';

/** A compute shader that needs nothing of a frame. It declares `main`, and its bindings in group 0. */
export interface PlainProgram {
  name: string;
  wgsl: string;
}

export function compilePlain(pipelines: Pipelines, { name, wgsl }: PlainProgram): Promise<GPUComputePipeline> {
  return compiled(
    pipelines.compute(name, () => ({ layout: 'auto', compute: { module: pipelines.module(name, () => wgsl) } })),
  );
}

/** One pass, with a dispatch for each bind group. */
export function recordPlain(
  encoder: GPUCommandEncoder,
  pipeline: GPUComputePipeline,
  groups: GPUBindGroup[],
  workgroups: number,
): void {
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  for (const group of groups) {
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(workgroups);
  }
  pass.end();
}
