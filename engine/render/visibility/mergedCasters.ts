import { cached } from '../../cache/cached.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { FIRST_OUTPUT_INDEX, MAX_CHUNKS, MERGE_WORDS, RUN_WORDS } from '../../shaders/mesh/mergedCasters.ts';
import { bindGroupOf, GrowingBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Lighting } from '../frame/lighting.ts';
import { VIEW_STRIDE } from '../frame/viewBuffer.ts';
import type { BatchDraw } from '../materials/batchDraws.ts';
import type { CasterState } from '../materials/meshPipelines.ts';
import type { Geometry } from '../world/geometry.ts';
import type { DrawCount, Run } from './drawLists.ts';
import { type Bucket, chunksIn, sortIntoBuckets, worthMerging } from './mergeBuckets.ts';
import { MergePipelines } from './mergePipelines.ts';

/** A `Merge` is picked by a dynamic offset. */
const ALIGNMENT_WORDS = VIEW_STRIDE / 4;

/** Views share a compute pass while their triangles are fewer than this. */
const SHARED_TRIANGLES = 2 ** 20;

/** In pixels. A smaller triangle costs more to draw twice than it saves by hiding. */
const LEAST_OCCLUDER_AREA = 32;

/** The merged draws that are in the output at one time, and how much of it they take. */
interface Round {
  draws: MergedDraw[];
  chunks: number;
  triangles: number;
  culled: boolean;
}

const newRound = (): Round => ({ draws: [], chunks: 0, triangles: 0, culled: false });

/** One draw call for the solid casters of a view that share a pipeline. */
export interface MergedDraw {
  pipeline: GPURenderPipeline;
  round: Round;
  /** Of its view's constants. */
  viewIndex: number;
  /** Where its `Merge` is in the table, and its arguments in their buffer, in words. */
  mergeAt: number;
  argumentsAt: number;
  chunks: number;
  /** Before culling. */
  triangles: number;
}

/** A view's casters: those in merged draws, and the rest. */
export interface SplitCasters {
  merged: MergedDraw[];
  runs: Run[];
}

/** Merged depth-only draws, of a map's casters or the picture's occluders: a compute pass lists the triangles that can reach a view's texels, and one indirect draw takes them. */
export class MergedCasters {
  private table = new Uint32Array(0);
  private tableLength = 0;
  private drawArguments: number[] = [];
  private round = newRound();
  private outputLength = FIRST_OUTPUT_INDEX;
  private made?: { pipelines: MergePipelines; buffers: Record<'table' | 'drawArguments' | 'output', GrowingBuffer> };
  private groups?: Record<'cull' | 'draw', GPUBindGroup>;
  private readonly makeGroup = { cull: cached(cullGroup), draw: cached(bindGroupOf) };
  private readonly services: Services;
  private readonly geometry: Geometry;

  constructor(services: Services, geometry: Geometry) {
    this.services = services;
    this.geometry = geometry;
  }

  /** Divides one view's runs into merged draws and the rest. A software adapter culls no faster than it draws. */
  split(runs: Run[], draws: BatchDraw[], viewIndex: number): SplitCasters {
    if (this.services.software || !worthMerging(runs, draws) || !this.geometry.storage) return { merged: [], runs };
    this.made ??= create(this.services);
    const { pipelines } = this.made;
    const culls = pipelines.cull() !== undefined;
    const { buckets, rest, chunks, triangles } = sortIntoBuckets(runs, draws);
    const merged: MergedDraw[] = [];
    if (this.round.chunks + chunks > MAX_CHUNKS || this.round.triangles + triangles > SHARED_TRIANGLES)
      this.round = newRound();
    for (const bucket of buckets) {
      const pipeline = pipelines.draw(bucket.state);
      // An occluder whose own pipeline has failed would leave a depth with no colour.
      const colorless = bucket.state.occluder && !draws[bucket.runs[0].batch].pipeline.value;
      if (pipeline && culls && !colorless) merged.push(this.list(bucket, draws, pipeline, viewIndex));
      else for (const run of bucket.runs) rest.push(run);
    }
    this.outputLength = Math.max(this.outputLength, FIRST_OUTPUT_INDEX + this.round.triangles * 3);
    return { merged, runs: rest };
  }

  /** Sends the draws made since the last upload. Call it before recording any of them. */
  upload(instanceList: GPUBuffer): void {
    const { storage } = this.geometry;
    if (this.tableLength === 0 || !this.made || !storage) return;
    const { device } = this.services;
    const { pipelines, buffers } = this.made;
    const { table, drawArguments, output } = buffers;
    table.resize(this.table.byteLength);
    table.write(0, this.table.buffer, 0, this.tableLength * 4);
    drawArguments.resize(this.drawArguments.length * 4);
    drawArguments.write(0, Uint32Array.from(this.drawArguments).buffer);
    output.resize(this.outputLength * 4);
    this.tableLength = 0;
    this.drawArguments = [];
    this.round = newRound();
    const { positions, indices } = storage;
    const written = [output.buffer, drawArguments.buffer];
    this.groups = {
      cull: this.makeGroup.cull(
        device,
        pipelines.cullLayout,
        positions,
        indices,
        instanceList,
        table.buffer,
        ...written,
      ),
      draw: this.makeGroup.draw(device, pipelines.drawLayout, positions, output.buffer),
    };
  }

  /** Culls the round that holds these draws, if that is still to do. It overwrites the last, so record draws in the order that they were made. */
  recordCulling(merged: MergedDraw[], lighting: Lighting, beginPass: () => GPUComputePassEncoder): void {
    const round = merged.at(0)?.round;
    const pipeline = round && !round.culled && this.made?.pipelines.cull();
    if (!pipeline || !this.groups) return;
    round.culled = true;
    const pass = beginPass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(GROUP.instances, lighting.instanceGroup);
    for (const { viewIndex, mergeAt, chunks } of round.draws) {
      pass.setBindGroup(GROUP.frame, lighting.frameGroup, [viewIndex * VIEW_STRIDE]);
      pass.setBindGroup(GROUP.material, this.groups.cull, [mergeAt * 4]);
      pass.dispatchWorkgroups(chunks);
    }
    pass.end();
  }

  recordDraws(pass: GPURenderPassEncoder, merged: MergedDraw[], tally: DrawCount): void {
    if (merged.length === 0 || !this.made || !this.groups) return;
    const { output, drawArguments } = this.made.buffers;
    pass.setIndexBuffer(output.buffer, 'uint32');
    pass.setBindGroup(GROUP.material, this.groups.draw);
    for (const { pipeline, argumentsAt, triangles } of merged) {
      pass.setPipeline(pipeline);
      pass.drawIndexedIndirect(drawArguments.buffer, argumentsAt * 4);
      tally.draws++;
      tally.triangles += triangles;
    }
  }

  destroy(): void {
    for (const buffer of Object.values(this.made?.buffers ?? {})) buffer.destroy();
  }

  /** Appends a bucket to the table, and its draw to the round. */
  private list(
    { state, runs }: Bucket,
    draws: BatchDraw[],
    pipeline: GPURenderPipeline,
    viewIndex: number,
  ): MergedDraw {
    const mergeAt = Math.ceil(this.tableLength / ALIGNMENT_WORDS) * ALIGNMENT_WORDS;
    const runsAt = mergeAt + MERGE_WORDS;
    this.tableLength = runsAt + runs.length * RUN_WORDS;
    if (this.tableLength > this.table.length) {
      const larger = new Uint32Array(this.tableLength * 2);
      larger.set(this.table);
      this.table = larger;
    }
    const { table, round } = this;
    let chunks = 0;
    let triangles = 0;
    for (let i = 0, at = runsAt; i < runs.length; i++, at += RUN_WORDS) {
      const { batch, first, count } = runs[i];
      const { indexCount, firstIndex, baseVertex } = draws[batch];
      table[at] = chunks;
      table[at + 1] = first;
      table[at + 2] = firstIndex;
      table[at + 3] = indexCount / 3;
      table[at + 4] = baseVertex;
      chunks += chunksIn(indexCount) * count;
      triangles += (indexCount / 3) * count;
    }
    const argumentsAt = this.drawArguments.length;
    const firstIndex = FIRST_OUTPUT_INDEX + round.triangles * 3;
    table.set(
      [
        runsAt,
        runs.length,
        round.chunks,
        argumentsAt,
        firstIndex,
        culledSign(state),
        state.occluder ? LEAST_OCCLUDER_AREA : 0,
      ],
      mergeAt,
    );
    this.drawArguments.push(0, 1, firstIndex, 0, 0);
    const draw = { pipeline, round, viewIndex, mergeAt, argumentsAt, chunks, triangles };
    round.draws.push(draw);
    round.chunks += chunks;
    round.triangles += triangles;
    return draw;
  }
}

function create(services: Services): NonNullable<MergedCasters['made']> {
  const { STORAGE, UNIFORM, INDIRECT, INDEX } = GPUBufferUsage;
  const { device } = services;
  return {
    pipelines: new MergePipelines(services),
    buffers: {
      table: new GrowingBuffer(device, 'merged runs', STORAGE | UNIFORM),
      drawArguments: new GrowingBuffer(device, 'merged draws', STORAGE | INDIRECT),
      output: new GrowingBuffer(device, 'merged indices', STORAGE | INDEX),
    },
  };
}

function cullGroup(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  positions: GPUBuffer,
  indices: GPUBuffer,
  instanceList: GPUBuffer,
  table: GPUBuffer,
  ...written: GPUBuffer[]
): GPUBindGroup {
  const merge = { buffer: table, size: MERGE_WORDS * 4 };
  return bindGroupOf(device, layout, positions, indices, instanceList, table, merge, ...written);
}

/** A triangle that winds counter-clockwise has a positive area. */
const culledSign = ({ cullMode, flipped }: CasterState): number =>
  cullMode === 'none' ? 0 : (cullMode === 'back') === flipped ? 1 : -1;
