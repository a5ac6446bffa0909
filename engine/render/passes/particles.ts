import { RADIANS } from '../../math/vectors.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import {
  PARTICLE_BYTES,
  PARTICLE_SIMULATION_WGSL,
  PARTICLE_WORKGROUP,
  particleDrawWgsl,
} from '../../shaders/mesh/particles.ts';
import { createBindGroup, createUniformBuffer } from '../device/buffers.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT } from '../device/layouts.ts';
import { prune } from '../device/memo.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { PassTimer } from '../device/timer.ts';
import { ALPHA_BLEND } from '../materials/meshPipelines.ts';
import type { DrawCount } from '../visibility/drawLists.ts';
import { writeAffineRows } from '../world/instanceBuffer.ts';
import type { World } from '../world/world.ts';

interface Emitter {
  count: number;
  constants: GPUBuffer;
  particles: GPUBuffer;
  simulateGroup: GPUBindGroup;
  drawGroup: GPUBindGroup;
}

/** Particles live only on the GPU, so no shadow pass knows where they are, and they cast nothing. */
export class Particles {
  private readonly emitters = new Map<string, Emitter>();

  private readonly simulateLayout: GPUBindGroupLayout;
  private readonly drawLayout: GPUBindGroupLayout;
  private readonly services: Services;

  constructor(services: Services) {
    const { COMPUTE, VERTEX } = GPUShaderStage;
    this.services = services;
    this.drawLayout = services.device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: VERTEX, buffer: {} }],
    });
    this.simulateLayout = services.device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: COMPUTE, buffer: {} },
        { binding: 1, visibility: COMPUTE, buffer: { type: 'storage' } },
      ],
    });
  }

  pipelines(samples: number): [Task<GPUComputePipeline>, Task<GPURenderPipeline>] {
    const { device, pipelines, layouts, tier } = this.services;
    const simulate = pipelines.compute('simulate particles', () => ({
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.simulateLayout] }),
      compute: { module: pipelines.module('particle simulation', () => PARTICLE_SIMULATION_WGSL) },
    }));
    const draw = pipelines.render(`draw particles, ${samples}×`, () => {
      const module = pipelines.module('particles', () => particleDrawWgsl(tier.cookies));
      const attributes: GPUVertexAttribute[] = [{ shaderLocation: 0, offset: 0, format: 'float32x4' }];
      return {
        layout: layouts.pipeline(this.drawLayout),
        vertex: { module, buffers: [{ arrayStride: PARTICLE_BYTES, stepMode: 'instance', attributes }] },
        fragment: { module, targets: [{ format: LIGHT_FORMAT, blend: ALPHA_BLEND }] },
        primitive: { topology: 'triangle-strip' },
        multisample: { count: samples },
        depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'greater' },
      };
    });
    return [simulate, draw];
  }

  /** Sets up the entities at `indices` as the only emitters, at a time in seconds. */
  update({ graph, origin }: World, indices: number[], time: number): void {
    const used = new Set<string>();
    for (const index of indices) {
      const { particles, receiveShadows } = graph.entities[index];
      if (!particles) continue;
      const { count, color, opacity, emission, lifetime, speed, spread, gravity, size } = particles;
      const key = `${index} ${count}`;
      used.add(key);
      const emitter = this.emitters.get(key) ?? this.createEmitter(count);
      // Setting it afresh keeps the map in scene order, which is the order of blending.
      this.emitters.delete(key);
      this.emitters.set(key, emitter);
      const worldFromLocal = new Float32Array(12);
      writeAffineRows(worldFromLocal, 0, graph.matrices, index * 16, origin);
      const values = packStruct(STRUCTS.Emitter, {
        ...{ worldFromLocal, emission, time, lifetime, speed, gravity, size },
        color: [...color, opacity],
        cosSpread: Math.cos(spread * RADIANS),
        receivesShadows: receiveShadows,
      });

      this.services.device.queue.writeBuffer(emitter.constants, 0, values);
    }
    prune(this.emitters, used, destroyEmitter);
  }

  simulate(encoder: GPUCommandEncoder, samples: number, timer: PassTimer): void {
    const pipeline = this.emitters.size > 0 && this.pipelines(samples)[0].value;
    if (!pipeline) return;
    const pass = encoder.beginComputePass({ timestampWrites: timer.pass('Particles') });
    pass.setPipeline(pipeline);
    for (const { count, simulateGroup } of this.emitters.values()) {
      pass.setBindGroup(0, simulateGroup);
      pass.dispatchWorkgroups(Math.ceil(count / PARTICLE_WORKGROUP));
    }
    pass.end();
  }

  draw(pass: GPURenderPassEncoder, samples: number, tally: DrawCount): void {
    const pipeline = this.emitters.size > 0 && this.pipelines(samples)[1].value;
    if (!pipeline) return;
    pass.setPipeline(pipeline);
    for (const { count, particles, drawGroup } of this.emitters.values()) {
      pass.setBindGroup(GROUP.material, drawGroup);
      pass.setVertexBuffer(0, particles);
      pass.draw(4, count);
      tally.draws++;
      tally.triangles += count * 2;
    }
  }

  destroy(): void {
    prune(this.emitters, new Set(), destroyEmitter);
  }

  private createEmitter(count: number): Emitter {
    const { device } = this.services;
    const constants = createUniformBuffer(device, 'emitter', STRUCTS.Emitter.size);
    const particles = device.createBuffer({
      label: 'particles',
      size: count * PARTICLE_BYTES,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX,
    });
    const simulateGroup = createBindGroup(device, this.simulateLayout, [constants, particles]);
    return {
      count,
      constants,
      particles,
      simulateGroup,
      drawGroup: createBindGroup(device, this.drawLayout, [constants]),
    };
  }
}

function destroyEmitter({ constants, particles }: Emitter): void {
  constants.destroy();
  particles.destroy();
}
