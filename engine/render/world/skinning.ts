import { cached } from '../../cache/cached.ts';
import { countVertices, type Mesh } from '../../scene/mesh.ts';
import { JOB_WORDS, SKINNING_GROUP_SIZE, skinningWgsl } from '../../shaders/skinning.ts';
import { createBindGroup, GrowingBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import { SkinBuffer, type SkinPlace } from './skinBuffer.ts';

const HEADER_WORDS = 4;

/** A mesh with a palette, and where its vertices start in the shared buffers. */
export interface PlacedPose {
  mesh: Mesh;
  baseVertex: number;
}

interface Job {
  palette: Float32Array;
  vertexCount: number;
  baseVertex: number;
  skin: SkinPlace;
}

export function skinningPipeline({ pipelines }: Services, attributeWords: number): Task<GPUComputePipeline> {
  return pipelines.compute('skinning', () => ({
    layout: 'auto',
    compute: { module: pipelines.module('skinning', () => skinningWgsl(attributeWords)) },
  }));
}

/** Compute skinning: one dispatch writes each pose over its own vertices, and every other pass draws it as a plain mesh. */
export class Skinning {
  private readonly skins: SkinBuffer;
  private readonly poses: GrowingBuffer;
  private words = new Uint32Array(0);
  private readonly group = cached(skinningGroup);
  private readonly device: GPUDevice;
  private readonly vertexBytes: number;
  /** The device's limits, which are slow to ask it for in every frame. */
  private readonly maxBytes: number;
  private readonly maxGroups: number;

  constructor(device: GPUDevice, attributeWords: number) {
    const { maxStorageBufferBindingSize, maxBufferSize, maxComputeWorkgroupsPerDimension } = device.limits;
    this.device = device;
    this.vertexBytes = attributeWords * 4;
    this.maxBytes = Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / 16) * 16;
    this.maxGroups = maxComputeWorkgroupsPerDimension;
    this.skins = new SkinBuffer(device, this.maxBytes);
    this.poses = new GrowingBuffer(device, 'poses', GPUBufferUsage.STORAGE);
  }

  /** Submits the pass. Returns the poses that it could not take, because they lie beyond what a shader can bind. */
  run(pipeline: GPUComputePipeline, poses: PlacedPose[], positions: GPUBuffer, attributes: GPUBuffer): PlacedPose[] {
    const { device, maxBytes, maxGroups } = this;
    const jobs: Job[] = [];
    const left: PlacedPose[] = [];
    let words = HEADER_WORDS;
    for (const pose of poses) {
      const { mesh, baseVertex } = pose;
      const palette = mesh.palette as Float32Array;
      const vertexCount = countVertices(mesh);
      const end = words + JOB_WORDS + palette.length;
      const fits = Math.max((baseVertex + vertexCount) * this.vertexBytes, end * 4) <= maxBytes;
      const skin = fits && this.skins.place(mesh.rest as Mesh);
      if (skin) {
        jobs.push({ palette, vertexCount, baseVertex, skin });
        words = end;
      } else left.push(pose);
    }
    if (jobs.length === 0) return left;

    const groups = this.upload(jobs, words);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      this.group(device, pipeline, maxBytes, this.poses.buffer, this.skins.storage.buffer, positions, attributes),
    );
    const rows = Math.ceil(groups / maxGroups);
    pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return left;
  }

  /** Frees the rest poses that none of `meshes` needs. */
  keepOnly(meshes: ReadonlySet<Mesh>): void {
    this.skins.keepOnly(meshes);
  }

  destroy(): void {
    this.skins.storage.destroy();
    this.poses.destroy();
  }

  /** Sends the jobs and their palettes in one write. Returns how many workgroups they need. */
  private upload(jobs: Job[], length: number): number {
    if (this.words.length < length) this.words = new Uint32Array(length);
    const { words } = this;
    const floats = new Float32Array(words.buffer);
    let [groups, at, paletteAt] = [0, HEADER_WORDS, HEADER_WORDS + jobs.length * JOB_WORDS];
    words[0] = jobs.length;
    for (const { palette, vertexCount, baseVertex, skin } of jobs) {
      words[at] = groups;
      words[at + 1] = vertexCount;
      words[at + 2] = baseVertex;
      words[at + 3] = paletteAt / 4;
      words[at + 4] = skin.firstWord;
      words[at + 5] = skin.influences;
      floats.set(palette, paletteAt);
      groups += Math.ceil(vertexCount / SKINNING_GROUP_SIZE);
      at += JOB_WORDS;
      paletteAt += palette.length;
    }
    // It never shrinks, or it would be made again whenever fewer things moved.
    this.poses.resize(words.byteLength);
    this.poses.write(0, words.buffer, 0, length * 4);
    return groups;
  }
}

function skinningGroup(
  device: GPUDevice,
  pipeline: GPUComputePipeline,
  maxBytes: number,
  ...buffers: GPUBuffer[]
): GPUBindGroup {
  const bindings = buffers.map((buffer) => ({ buffer, size: Math.min(buffer.size, maxBytes) }));
  return createBindGroup(device, pipeline.getBindGroupLayout(0), bindings);
}
