import { boundsCentre, unpackBounds } from '../../math/bounds.ts';
import { clipPlanes } from '../../math/boxTree.ts';
import { DepthSorter } from '../../math/depthSort.ts';
import { clipFromWorld, type Frustum } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { dot, lookBasis, type Mat4 } from '../../math/vectors.ts';
import type { Settings } from '../../scene/schema.ts';
import { isSolid } from '../../scene/solids.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { GrowingBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { DrawnMaterial } from '../materials/materials.ts';
import { type MeshPass, meshPipeline } from '../materials/meshPipelines.ts';
import type { Batch } from '../world/batches.ts';
import type { Geometry } from '../world/geometry.ts';
import { CASTS, type World } from '../world/world.ts';

/** How to draw one batch in one kind of pass. */
export interface BatchDraw {
  pipeline: Task<GPURenderPipeline>;
  /** For a solid caster seen from outside, whose front faces alone give the same map. */
  fromOutside?: Task<GPURenderPipeline>;
  group: GPUBindGroup;
  blended: boolean;
  indexCount: number;
  firstIndex: number;
  baseVertex: number;
}

/** Instances of one batch, listed from `first` in the frame's instance list. */
export interface Run {
  batch: number;
  first: number;
  count: number;
  /** The eye is outside every one of the batch's instances. */
  outside?: boolean;
}

export interface DrawCount {
  draws: number;
  triangles: number;
}

const CASTER_CULLING: Record<Settings['casterSide'], GPUCullMode> = { both: 'none', front: 'back', back: 'front' };

export const sampleCount = ({ antialias }: Settings): number => (antialias ? 4 : 1);

export function batchDraws(
  services: Services,
  geometry: Geometry,
  batches: Batch[],
  materials: DrawnMaterial[],
  pass: MeshPass,
  settings: Settings,
  casterSide = pass === 'coverage' ? settings.casterSide : undefined,
): BatchDraw[] {
  return batches.map(({ mesh, part, material, flipped }, index) => {
    const { program, group } = materials[index];
    const place = geometry.placeOf(mesh);
    const blended = material.alphaMode === 'blend';
    const cullMode = material.twoSided ? 'none' : casterSide ? CASTER_CULLING[casterSide] : 'back';
    const state = { pass, cullMode, flipped, blended, samples: sampleCount(settings) };
    const depthOnly = pass === 'coverage' && !program.cutOut;
    const solid = depthOnly && cullMode === 'none' && isSolid(mesh, part);
    return {
      pipeline: meshPipeline(services, program, state),
      fromOutside: solid ? meshPipeline(services, program, { ...state, cullMode: 'back' }) : undefined,
      group: depthOnly ? services.layouts.emptyGroup : group,
      blended: blended && pass === 'color',
      indexCount: place ? mesh.parts[part].indexCount : 0,
      firstIndex: (place?.firstIndex ?? 0) + mesh.parts[part].firstIndex,
      baseVertex: place?.baseVertex ?? 0,
    };
  });
}

/** The instances that each view of a frame draws, one view after another in a single buffer. */
export class DrawLists {
  private slots = new Uint32Array(0);
  private length = 0;
  private readonly sorter = new DepthSorter();
  private readonly buffer: GrowingBuffer;
  private readonly world: World;
  private readonly geometry: Geometry;

  constructor(device: GPUDevice, world: World, geometry: Geometry) {
    this.buffer = new GrowingBuffer(device, 'instance lists', GPUBufferUsage.VERTEX);
    this.world = world;
    this.geometry = geometry;
  }

  /** Lists the instances with a flag of `mask` that touch the volume of a world-space projection. */
  cull(projection: Mat4, mask: number): Run[] {
    const { batches, batchOfSlot } = this.world.batching;
    if (this.length + batchOfSlot.length > this.slots.length) {
      const larger = new Uint32Array((this.length + batchOfSlot.length) * 2);
      larger.set(this.slots);
      this.slots = larger;
    }
    const { slots } = this;
    const runs: Run[] = [];
    let at = this.length;
    this.length = this.world.boxes.cull(clipPlanes(projection), mask, slots, at);
    while (at < this.length) {
      const first = at;
      const batch = batchOfSlot[slots[at]];
      const end = batches[batch].firstSlot + batches[batch].count;
      if (slots[this.length - 1] < end) at = this.length;
      else while (slots[at] < end) at++;
      runs.push({ batch, first, count: at - first });
    }
    return runs;
  }

  /** The batches with a caster that may hold a point, or come within `reach` of it. */
  batchesAround(point: Vec3, reach: number): Set<number> {
    const cube = { ...lookBasis([0, 0, 1]), eye: point, perspective: false, halfWidth: reach, halfHeight: reach };
    const start = this.length;
    const runs = this.cull(clipFromWorld({ ...cube, near: -reach, far: reach }), CASTS);
    this.length = start;
    return new Set(runs.map(({ batch }) => batch));
  }

  /** Puts each opaque run's nearest instances first, to hide the rest, and the blended ones last, one by one from the farthest. */
  sortForView(runs: Run[], draws: BatchDraw[], view: Frustum): Run[] {
    for (const { batch, first, count } of runs) {
      if (count > 1 && !draws[batch].blended)
        this.sorter.nearestFirst(this.slots.subarray(first, first + count), this.world.boxes.boxes, view);
    }
    const blended = runs
      .filter(({ batch }) => draws[batch].blended)
      .flatMap(({ batch, first, count }) =>
        Array.from({ length: count }, (_, i) => {
          const depth = dot(boundsCentre(unpackBounds(this.world.boxes.boxes, this.slots[first + i])), view.forward);
          return { batch, first: first + i, count: 1, depth };
        }),
      );
    return [...runs.filter(({ batch }) => !draws[batch].blended), ...blended.sort((a, b) => b.depth - a.depth)];
  }

  /** Sends every list made since the last upload. Call it before recording any of them. */
  upload(): void {
    // Lists swing widely in length from frame to frame, so the buffer follows the array, which only grows.
    this.buffer.resize(this.slots.byteLength);
    this.buffer.write(0, this.slots.buffer, 0, this.length * 4);
    this.length = 0;
  }

  record(pass: GPURenderPassEncoder, runs: Run[], draws: BatchDraw[], tally: DrawCount): void {
    if (runs.length > 0) this.geometry.bind(pass, this.buffer.buffer);
    let boundPipeline: GPURenderPipeline | undefined;
    let boundGroup: GPUBindGroup | undefined;
    for (const { batch, first, count, outside } of runs) {
      const draw = draws[batch];
      const pipeline = ((outside && draw.fromOutside) || draw.pipeline).value;
      if (!pipeline || draw.indexCount === 0) continue;
      if (pipeline !== boundPipeline) pass.setPipeline(pipeline);
      if (draw.group !== boundGroup) pass.setBindGroup(GROUP.material, draw.group);
      pass.drawIndexed(draw.indexCount, count, draw.firstIndex, draw.baseVertex, first);
      boundPipeline = pipeline;
      boundGroup = draw.group;
      tally.draws++;
      tally.triangles += (draw.indexCount / 3) * count;
    }
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
