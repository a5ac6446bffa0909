import { stable } from '../../cache/cached.ts';
import { sameItems } from '../../cache/equality.ts';
import { prune } from '../../cache/prune.ts';
import { RADIANS } from '../../math/vectors.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import { PARTICLE_BYTES } from '../../shaders/mesh/particles.ts';
import type { Uploaded } from '../device/buffers.ts';
import { createBindGroup, SyncedBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import { writeAffineRows } from './instanceBuffer.ts';
import type { World } from './world.ts';

/** One entity's particles. It is a new object whenever its constants change. */
export interface Emitter {
  count: number;
  constants: Uploaded;
  particles: GPUBuffer;
  simulateGroup: GPUBindGroup;
  drawGroup: GPUBindGroup;
}

interface Held {
  buffer: SyncedBuffer;
  emitter: Emitter;
}

/** Particles live only on the GPU, so no shadow pass knows where they are, and they cast nothing. */
export class Particles {
  private readonly held = new Map<string, Held>();
  private readonly keep = stable<Emitter[]>(sameItems);
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  /** Sets up the entities at `indices` as the only emitters, at a time in seconds. Their order is the order of blending. */
  upload({ graph, origin }: World, indices: number[], time: number): Emitter[] {
    const used = new Set<string>();
    const emitters = indices.flatMap((index) => {
      const { particles, receiveShadows } = graph.entities[index];
      if (!particles) return [];
      const { count, color, opacity, emission, lifetime, speed, spread, gravity, size } = particles;
      const worldFromLocal = new Float32Array(12);
      writeAffineRows(worldFromLocal, 0, graph.matrices, index * 16, origin);
      const bytes = packStruct(STRUCTS.Emitter, {
        ...{ worldFromLocal, emission, time, lifetime, speed, gravity, size },
        color: [...color, opacity],
        cosSpread: Math.cos(spread * RADIANS),
        receivesShadows: receiveShadows,
      });
      const key = `${index} ${count}`;
      const held = this.held.get(key) ?? this.create(count, bytes);
      const constants = held.buffer.upload(bytes);
      if (constants !== held.emitter.constants) held.emitter = { ...held.emitter, constants };
      this.held.set(key, held);
      used.add(key);
      return [held.emitter];
    });
    prune(this.held, used, release);
    return this.keep(emitters);
  }

  destroy(): void {
    prune(this.held, new Set(), release);
  }

  private create(count: number, bytes: ArrayBuffer): Held {
    const { device, layouts } = this.services;
    const buffer = new SyncedBuffer(device, 'emitter', GPUBufferUsage.UNIFORM);
    const constants = buffer.upload(bytes);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX;
    const particles = device.createBuffer({ label: 'particles', size: count * PARTICLE_BYTES, usage });
    const simulateGroup = createBindGroup(device, layouts.simulateParticles, [constants.buffer, particles]);
    const drawGroup = createBindGroup(device, layouts.drawParticles, [constants.buffer]);
    return { buffer, emitter: { count, constants, particles, simulateGroup, drawGroup } };
  }
}

function release({ buffer, emitter }: Held): void {
  buffer.destroy();
  emitter.particles.destroy();
}
