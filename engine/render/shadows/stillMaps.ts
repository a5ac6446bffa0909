import { prune } from '../../cache/prune.ts';
import type { ShadowView } from '../../shadows/plan.ts';
import type { Services } from '../device/services.ts';
import { type Task, watchAllocation } from '../device/tasks.ts';
import type { CasterDraws } from '../materials/batchDraws.ts';
import { createDepthArray, type DepthTexture, type Source } from './shadowMaps.ts';
import { bytesOf } from './spareMaps.ts';
import { type StaleView, sameVolume } from './staleViews.ts';

/** A smaller part of a view is quicker drawn again than the whole is copied. */
const LEAST_SHARE = 0.25;
/** A copy that this many frames of drawing maps have not used is freed. */
const KEPT_FRAMES = 120;

/** What a layer's still casters were, or would be, drawn from. */
interface Layer {
  still: object;
  draws: CasterDraws;
  view: ShadowView;
  filled: boolean;
}

interface Copy {
  layers: Layer[];
  unusedFrames: number;
  made?: { texture: GPUTexture; bytes: number; refusal: Task<GPUError | null> };
}

/** A view's place in a copy, and whether its still casters are there already. */
export interface StillLayer {
  texture: GPUTexture;
  filled: boolean;
}

/** Static shadow caching: while the same casters keep moving, a copy of each map holds all the others. */
export class StillMaps {
  private readonly copies = new Map<DepthTexture, Copy>();
  private readonly services: Services;
  private readonly room: () => number;

  /** `room` gives the bytes that it may still take. */
  constructor(services: Services, room: () => number) {
    this.room = room;
    this.services = services;
  }

  get bytes(): number {
    let bytes = 0;
    for (const { made } of this.copies.values()) if (made && !made.refusal.value) bytes += made.bytes;
    return bytes;
  }

  /** Frees the copies that are no longer wanted. Call it once a frame, with whether that draws any map. */
  keepFor(sources: Source[], drawing: boolean): void {
    if (this.copies.size === 0) return;
    if (drawing) for (const copy of this.copies.values()) copy.unusedFrames++;
    const kept = [...this.copies].filter(
      ([map, copy]) => copy.unusedFrames <= KEPT_FRAMES && sources.some((source) => source.map === map),
    );
    prune(this.copies, new Set(kept.map(([map]) => map)), free);
  }

  /** Undefined if the view is to be drawn in the ordinary way. Otherwise the caller must fill the layer, if it is not yet. */
  layerFor(
    { source, map, viewIndex, rect, reason }: StaleView,
    draws: CasterDraws,
    still: object,
  ): StillLayer | undefined {
    const view = source.views[viewIndex];
    // WebGPU copies depth only by whole layers.
    const fillsLayer = view.viewport.width === map.width && view.viewport.height === map.height;
    const small = rect && rect.width * rect.height < map.width * map.height * LEAST_SHARE;
    if (reason !== 'caster-changed' || !fillsLayer || small) return undefined;

    const copy = this.copies.get(map) ?? { layers: [], unusedFrames: 0 };
    this.copies.set(map, copy);
    copy.unusedFrames = 0;
    const layer = copy.layers.at(view.layer);
    if (layer?.still !== still || layer.draws !== draws || !sameVolume(layer.view, view)) {
      copy.layers[view.layer] = { still, draws, view, filled: false };
      return undefined;
    }
    copy.made ??= this.allocate(map);
    // Null is the device's acceptance.
    if (copy.made?.refusal.value !== null) return undefined;
    const { filled } = layer;
    layer.filled = true;
    return { texture: copy.made.texture, filled };
  }

  destroy(): void {
    prune(this.copies, new Set(), free);
  }

  private allocate(map: DepthTexture): Copy['made'] {
    const { width, height, targets } = map;
    const { device, tasks } = this.services;
    const bytes = bytesOf(map);
    if (bytes > this.room()) return undefined;
    const create = (): GPUTexture => createDepthArray(device, 'still casters', [width, height, targets.length]);
    const { value: texture, refusal } = watchAllocation(device, create);
    return { texture, bytes, refusal: tasks.optional(() => tasks.start(refusal)) };
  }
}

const free = ({ made }: Copy): void => made?.texture.destroy();
