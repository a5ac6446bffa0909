import { GROUP } from '../../shaders/layout/bindings.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import {
  PARTICLE_BYTES,
  PARTICLE_SIMULATION_WGSL,
  PARTICLE_WORKGROUP,
  particleDrawWgsl,
} from '../../shaders/mesh/particles.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { PassTimer } from '../device/timer.ts';
import type { PictureState } from '../frame/upload.ts';
import { ALPHA_BLEND } from '../materials/meshPipelines.ts';
import type { DrawCount } from '../visibility/drawLists.ts';

export interface ParticlePipelines {
  simulate: Task<GPUComputePipeline>;
  draw: Task<GPURenderPipeline>;
}

export function particlePipelines(
  { device, pipelines, layouts }: Services,
  lighting: LightingFeatures,
  samples: number,
): ParticlePipelines {
  const simulate = pipelines.compute('simulate particles', () => ({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layouts.simulateParticles] }),
    compute: { module: pipelines.module('particle simulation', () => PARTICLE_SIMULATION_WGSL) },
  }));
  const key = `particles (${lighting.shadows.key})`;
  const draw = pipelines.render(`draw ${key}, ${samples}×`, () => {
    const module = pipelines.module(key, () => particleDrawWgsl(lighting));
    const attributes: GPUVertexAttribute[] = [{ shaderLocation: 0, offset: 0, format: 'float32x4' }];
    return {
      layout: layouts.pipeline(layouts.drawParticles),
      vertex: { module, buffers: [{ arrayStride: PARTICLE_BYTES, stepMode: 'instance', attributes }] },
      fragment: { module, targets: [{ format: LIGHT_FORMAT, blend: ALPHA_BLEND }] },
      primitive: { topology: 'triangle-strip' },
      multisample: { count: samples },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'greater' },
    };
  });
  return { simulate, draw };
}

export function simulateParticles(encoder: GPUCommandEncoder, picture: PictureState, timer: PassTimer): void {
  const pipeline = picture.particlePipelines?.simulate.value;
  if (!pipeline) return;
  const pass = encoder.beginComputePass({ timestampWrites: timer.pass('Particles') });
  pass.setPipeline(pipeline);
  for (const { count, simulateGroup } of picture.emitters) {
    pass.setBindGroup(0, simulateGroup);
    pass.dispatchWorkgroups(Math.ceil(count / PARTICLE_WORKGROUP));
  }
  pass.end();
}

export function drawParticles(pass: GPURenderPassEncoder, picture: PictureState, tally: DrawCount): void {
  const pipeline = picture.particlePipelines?.draw.value;
  if (!pipeline) return;
  pass.setPipeline(pipeline);
  for (const { count, particles, drawGroup } of picture.emitters) {
    pass.setBindGroup(GROUP.material, drawGroup);
    pass.setVertexBuffer(0, particles);
    pass.draw(4, count);
    tally.draws++;
    tally.triangles += count * 2;
  }
}
