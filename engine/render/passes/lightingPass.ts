import { GROUP } from '../../shaders/layout/bindings.ts';
import { lightingWgsl } from '../../shaders/lighting/lighting.ts';
import type { ShadowShader } from '../../shaders/shadow/shadowShader.ts';
import { createBindGroup } from '../device/buffers.ts';
import { compiled } from '../device/pipelines.ts';
import type { Services } from '../device/services.ts';
import type { Lighting } from '../frame/lighting.ts';
import { bindLighting } from '../frame/lighting.ts';
import { VIEW_INDEX } from '../frame/viewBuffer.ts';

/** A compute shader that calls the picture's own lighting and shadow functions. */
export interface LightingProgram {
  name: string;
  /** Declares `main`, and the bindings of `entries` in group 1. */
  wgsl(): string;
  entries: Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[];
  /** WGSL that declares `onShadowTap`, to watch each filter tap. */
  onShadowTap?: string;
  /** Without it, every cookie reads as white. */
  readsCookies?: boolean;
}

export interface LightingRun {
  /** For group 1. */
  resources: (GPUBindingResource | GPUBuffer)[];
  workgroups: [x: number, y?: number];
  /** In place of the frame's own. */
  lighting?: Lighting;
}

/** Resolves to the function that submits the program, with the frame's main view bound. */
export async function compileLightingPass(
  { device, tier, layouts, pipelines }: Services,
  shadows: ShadowShader,
  { name, wgsl, entries, onShadowTap, readsCookies = false }: LightingProgram,
): Promise<(run: LightingRun & { lighting: Lighting }) => void> {
  const key = `${name} (${shadows.key})`;
  const describe = (): GPUComputePipelineDescriptor => {
    const own = device.createBindGroupLayout({
      entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
    });
    const code = (): string => lightingWgsl({ cookies: readsCookies && tier.cookies, shadows }, onShadowTap) + wgsl();
    return { layout: layouts.pipeline(own), compute: { module: pipelines.module(key, code) } };
  };
  const pipeline = await compiled(pipelines.compute(key, describe));
  const layout = pipeline.getBindGroupLayout(GROUP.material);

  return ({ resources, workgroups, lighting }) => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    bindLighting(pass, lighting, VIEW_INDEX.main);
    pass.setBindGroup(GROUP.material, createBindGroup(device, layout, resources));
    pass.dispatchWorkgroups(...workgroups);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
