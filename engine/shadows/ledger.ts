import { type MapSize, MIN_RESOLUTION, mapBytes, type Plan } from './plan.ts';

export type MapState = 'queued' | 'live' | 'retiring';

export interface LedgerEntry extends MapSize {
  lightId: string;
  state: MapState;
  bytes: number;
}

export interface LedgerSnapshot {
  budgetBytes: number;
  queuedBytes: number;
  liveBytes: number;
  retiringBytes: number;
  maps: LedgerEntry[];
  /** Planned sources that hold no bytes yet, in rank order. */
  waiting: string[];
  /** Shadow depth memory outside the budget: the neutral map. */
  otherBytes: number;
}

export interface LedgerMap<Resource> extends LedgerEntry {
  resource: Resource;
  /** The first and last frames that drew or sampled it; 0 for none. */
  firstFrame: number;
  lastFrame: number;
  /** Once retiring, the frame before which it is kept whatever the GPU has done. */
  heldUntil: number;
}

export interface MapAllocator<Resource> {
  create(lightId: string, size: MapSize): Resource;
  destroy(resource: Resource): void;
}

/** Keeps the allocated maps moving toward the plan without ever passing its budget. It makes no GPU calls of its own. */
export class Ledger<Resource> {
  private maps: LedgerMap<Resource>[] = [];
  private waiting: string[] = [];
  private budgetBytes = 0;
  private frame = 0;
  private finishedFrame = 0;
  /** By light: the size that was planned when the device refused, and the resolution to try instead. */
  private readonly lowered = new Map<string, { planned: MapSize; resolution: number }>();
  private readonly allocator: MapAllocator<Resource>;

  constructor(allocator: MapAllocator<Resource>) {
    this.allocator = allocator;
  }

  /** Starts a frame: retires what the plan no longer holds, frees what the GPU is done with, and allocates what fits. */
  reconcile(plan: Pick<Plan, 'sources' | 'budgetBytes'>, frame: number, holdFrames = 0): void {
    this.frame = frame;
    this.budgetBytes = plan.budgetBytes;
    for (const [id, { planned }] of this.lowered) {
      if (!plan.sources.some((source) => source.id === id && sameSize(source, planned))) this.lowered.delete(id);
    }
    const wanted = plan.sources
      .map(({ id, resolution, layers }) => ({ id, resolution: this.lowered.get(id)?.resolution ?? resolution, layers }))
      .filter(({ resolution }) => resolution >= MIN_RESOLUTION);

    for (const map of this.maps) {
      if (map.state === 'retiring') map.heldUntil = Math.min(map.heldUntil, frame + holdFrames);
      else if (!wanted.some((size) => size.id === map.lightId && sameSize(size, map))) {
        map.state = 'retiring';
        map.heldUntil = frame + holdFrames;
      }
    }
    this.freeRetired();

    this.waiting = [];
    for (const { id, ...size } of wanted) {
      if (this.mapOf(id)) continue;
      const bytes = mapBytes(size);
      // Once one source waits, all below it wait too, so that a small map never takes the bytes that a higher rank needs.
      if (this.waiting.length > 0 || this.bytes() + bytes > this.budgetBytes) this.waiting.push(id);
      else {
        const resource = this.allocator.create(id, size);
        this.maps.push({
          lightId: id,
          ...size,
          bytes,
          state: 'queued',
          resource,
          firstFrame: 0,
          lastFrame: 0,
          heldUntil: 0,
        });
      }
    }
  }

  /** The map that the plan holds for a light, if it has been allocated. */
  mapOf(lightId: string): LedgerMap<Resource> | undefined {
    return this.maps.find((map) => map.lightId === lightId && map.state !== 'retiring');
  }

  /** Records that the current frame was submitted with every map that the plan holds. */
  markSubmitted(): void {
    for (const map of this.maps) {
      if (map.state === 'retiring') continue;
      map.firstFrame ||= this.frame;
      map.lastFrame = this.frame;
    }
  }

  /** Records that the GPU has finished a frame. Returns whether any map changed state or was freed. */
  markFinished(frame: number): boolean {
    this.finishedFrame = Math.max(this.finishedFrame, frame);
    const drawn = this.maps.filter((map) => map.state === 'queued' && map.firstFrame > 0 && map.firstFrame <= frame);
    for (const map of drawn) map.state = 'live';
    return this.freeRetired() || drawn.length > 0;
  }

  /** Records that the device refused an allocation. Its light tries half the size, until the plan asks for another. */
  markRefused(resource: Resource): void {
    const refused = this.maps.find((map) => map.resource === resource);
    if (!refused) return;
    this.free((map) => map === refused);
    if (refused.state === 'retiring') return;
    const planned = this.lowered.get(refused.lightId)?.planned ?? {
      resolution: refused.resolution,
      layers: refused.layers,
    };
    this.lowered.set(refused.lightId, { planned, resolution: refused.resolution / 2 });
  }

  isWaiting(lightId: string): boolean {
    return this.waiting.includes(lightId);
  }

  /** Whether the device has refused the size that the plan holds for a light. */
  wasRefused(lightId: string): boolean {
    return this.lowered.has(lightId);
  }

  /** Whether a retiring map is being kept for frames that have yet to start. */
  get holding(): boolean {
    return this.maps.some((map) => map.state === 'retiring' && map.heldUntil > this.frame);
  }

  get settled(): boolean {
    return this.waiting.length === 0 && this.maps.every((map) => map.state === 'live');
  }

  snapshot(otherBytes = 0): LedgerSnapshot {
    return {
      budgetBytes: this.budgetBytes,
      queuedBytes: this.bytes('queued'),
      liveBytes: this.bytes('live'),
      retiringBytes: this.bytes('retiring'),
      maps: this.maps.map(({ lightId, state, bytes, resolution, layers }) => ({
        lightId,
        state,
        bytes,
        resolution,
        layers,
      })),
      waiting: this.waiting,
      otherBytes,
    };
  }

  destroy(): void {
    this.free(() => true);
  }

  private bytes(state?: MapState): number {
    return this.maps.reduce((sum, map) => sum + (!state || map.state === state ? map.bytes : 0), 0);
  }

  private freeRetired(): boolean {
    return this.free(
      (map) => map.state === 'retiring' && map.lastFrame <= this.finishedFrame && map.heldUntil <= this.frame,
    );
  }

  private free(isDone: (map: LedgerMap<Resource>) => boolean): boolean {
    const done = this.maps.filter(isDone);
    for (const map of done) this.allocator.destroy(map.resource);
    this.maps = this.maps.filter((map) => !done.includes(map));
    return done.length > 0;
  }
}

const sameSize = (a: MapSize, b: MapSize): boolean => a.resolution === b.resolution && a.layers === b.layers;
