import { boundsCentre, nearestAlong, unpackBounds } from '../../math/bounds.ts';
import { clipPlanes, cubePlanes } from '../../math/boxTree.ts';
import { DepthSorter } from '../../math/depthSort.ts';
import { clipFromWorld, cornerRayLength, type Frustum } from '../../math/frustum.ts';
import { dot, type Mat4 } from '../../math/vectors.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { GrowingBuffer } from '../device/buffers.ts';
import type { BatchDraw } from '../materials/batchDraws.ts';
import type { Geometry } from '../world/geometry.ts';
import type { World } from '../world/world.ts';

/** Instances of one batch, listed from `first` in the frame's instance list. */
export interface Run {
  batch: number;
  /** The same, unless it stands for several batches of a chain. */
  lastBatch: number;
  first: number;
  count: number;
  /** The eye is outside every one of the batch's instances. */
  outside?: boolean;
}

export interface DrawCount {
  draws: number;
  triangles: number;
}

/** The instances that each view of a frame draws, one view after another in a single buffer. */
export class DrawLists {
  private instances = new Uint32Array(0);
  private length = 0;
  private readonly sorter = new DepthSorter();
  private readonly buffer: GrowingBuffer;
  private readonly world: World;
  private readonly geometry: Geometry;

  constructor(device: GPUDevice, world: World, geometry: Geometry) {
    this.buffer = new GrowingBuffer(device, 'instance lists', GPUBufferUsage.VERTEX | GPUBufferUsage.STORAGE);
    this.world = world;
    this.geometry = geometry;
  }

  /** Lists the instances with a flag of `mask` that touch the volume of a world-space projection. */
  cull(projection: Mat4, mask: number): Run[] {
    return this.cullPlanes(clipPlanes(projection), mask);
  }

  private cullPlanes(planes: Float64Array, mask: number): Run[] {
    const { batches, batchOfInstance } = this.world.batching;
    if (this.length + batchOfInstance.length > this.instances.length) {
      const larger = new Uint32Array((this.length + batchOfInstance.length) * 2);
      larger.set(this.instances);
      this.instances = larger;
    }
    const { instances } = this;
    const runs: Run[] = [];
    let at = this.length;
    this.length = this.world.boxes.cull(planes, mask, instances, at);
    while (at < this.length) {
      const first = at;
      const batch = batchOfInstance[instances[at]];
      const end = batches[batch].firstInstance + batches[batch].count;
      if (instances[this.length - 1] < end) at = this.length;
      else while (instances[at] < end) at++;
      runs.push({ batch, lastBatch: batch, first, count: at - first, outside: false });
    }
    return runs;
  }

  /** The batches with a caster that a view's near plane may cut open, or that may hold a lamp. */
  batchesCutByNearPlane(view: Frustum, mask: number): Set<number> {
    const { eye, forward, near, far } = view;
    if (nearestAlong(this.world.boxes.bounds(mask), forward) - dot(eye, forward) > near) return new Set();
    const slab = (far - near) * 1e-6;
    const planes = view.perspective
      ? cubePlanes(eye, near * cornerRayLength(view))
      : clipPlanes(clipFromWorld({ ...view, near: near - slab, far: near + slab }));
    const start = this.length;
    const runs = this.cullPlanes(planes, mask);
    this.length = start;
    return new Set(runs.map(({ batch }) => batch));
  }

  /** Divides runs into those of the instances that have been moving, and those of the rest. */
  partMovers(runs: Run[]): [moving: Run[], still: Run[]] {
    const { instances } = this;
    const { flags, counts } = this.world.movers;
    const { batches } = this.world.batching;
    const [moving, still]: Run[][] = [[], []];
    for (let i = 0; i < runs.length; i++) {
      const run = runs[i];
      const { batch, first, count, outside } = run;
      if (counts[batch] === 0) still.push(run);
      else if (counts[batch] === batches[batch].count) moving.push(run);
      else {
        let middle = first;
        for (let at = first; at < first + count; at++) {
          const instance = instances[at];
          if (!flags[instance]) continue;
          instances[at] = instances[middle];
          instances[middle++] = instance;
        }
        if (middle > first) moving.push({ batch, lastBatch: batch, first, count: middle - first, outside });
        if (middle < first + count)
          still.push({ batch, lastBatch: batch, first: middle, count: first + count - middle, outside });
      }
    }
    return [moving, still];
  }

  /** Puts each opaque run's nearest instances first, to hide the rest, and the blended ones last, one by one from the farthest. */
  sortForView(runs: Run[], draws: BatchDraw[], view: Frustum): Run[] {
    let anyBlended = false;
    for (let i = 0; i < runs.length; i++) {
      const { batch, first, count } = runs[i];
      if (draws[batch].blended) anyBlended = true;
      else if (count > 1)
        this.sorter.nearestFirst(this.instances.subarray(first, first + count), this.world.boxes.boxes, view);
    }
    if (!anyBlended) return runs;
    const blended = runs
      .filter(({ batch }) => draws[batch].blended)
      .flatMap(({ batch, first, count }) =>
        Array.from({ length: count }, (_, i) => {
          const depth = dot(
            boundsCentre(unpackBounds(this.world.boxes.boxes, this.instances[first + i])),
            view.forward,
          );
          return { batch, lastBatch: batch, first: first + i, count: 1, depth };
        }),
      );
    return [...runs.filter(({ batch }) => !draws[batch].blended), ...blended.sort((a, b) => b.depth - a.depth)];
  }

  /** Sends every list made since the last upload, and returns their buffer. Call it before recording any of them. */
  upload(): GPUBuffer {
    // Lists swing widely in length from frame to frame, so the buffer follows the array, which only grows.
    this.buffer.resize(this.instances.byteLength);
    this.buffer.write(0, this.instances.buffer, 0, this.length * 4);
    this.length = 0;
    return this.buffer.buffer;
  }

  record(pass: GPURenderPassEncoder, runs: Run[], draws: BatchDraw[], tally: DrawCount): void {
    if (runs.length > 0) this.geometry.bindVertices(pass, this.buffer.buffer);
    let boundIndices: GPUBuffer | undefined;
    let boundTask: BatchDraw['pipeline'] | undefined;
    let boundGroup: GPUBindGroup | undefined;
    let indicesDrawn = 0;
    for (let i = 0; i < runs.length; i++) {
      const { batch, lastBatch, first, count, outside } = runs[i];
      const draw = draws[batch];
      const indexCount = draws[lastBatch].firstIndex + draws[lastBatch].indexCount - draw.firstIndex;
      const task = (outside && draw.fromOutside) || draw.pipeline;
      if (indexCount === 0) continue;
      if (task !== boundTask) {
        if (!task.value) continue;
        pass.setPipeline(task.value);
        boundTask = task;
      }
      if (draw.group !== boundGroup) pass.setBindGroup(GROUP.material, draw.group);
      const indices = draw.indices ?? this.geometry.indexBuffer;
      if (indices !== boundIndices) pass.setIndexBuffer(indices, 'uint32');
      pass.drawIndexed(indexCount, count, draw.firstIndex, draw.baseVertex, first);
      boundGroup = draw.group;
      boundIndices = indices;
      tally.draws++;
      indicesDrawn += indexCount * count;
    }
    tally.triangles += indicesDrawn / 3;
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
