import { extended } from '../cache/extended.ts';
import type { Allocation, EngineTexture, ShadowTexture } from './plan.ts';

export type MapState = 'queued' | 'live' | 'retiring';

/** One allocated texture. */
export interface LedgerEntry extends ShadowTexture {
  state: MapState;
  /** Its first light, and its width. */
  lightId: string;
  resolution: number;
}

export interface LedgerSnapshot {
  budgetBytes: number;
  queuedBytes: number;
  liveBytes: number;
  retiringBytes: number;
  maps: LedgerEntry[];
  /** Planned sources that hold no bytes yet, in rank order. */
  waiting: string[];
  /** Shadow depth memory outside the budget: the neutral map, the copies that hold still casters, and spare textures. */
  otherBytes: number;
}

export interface LedgerMap<Resource> extends ShadowTexture {
  state: MapState;
  resource: Resource;
  /** The first and last frames that drew or sampled it; 0 for none. */
  firstFrame: number;
  lastFrame: number;
  /** Once retiring, the frame before which it is kept whatever the GPU has done. */
  heldUntil: number;
}

export interface MapAllocator<Resource> {
  create(texture: ShadowTexture): Resource;
  destroy(resource: Resource): void;
}

/** A refused texture is halved down to this width, and then given up. */
const MIN_RETRY_WIDTH = 256;

/** Moves the allocated textures toward the plan without ever passing its budget. It makes no GPU calls of its own. */
export class Ledger<Resource> {
  private maps: LedgerMap<Resource>[] = [];
  private waiting: ShadowTexture[] = [];
  private budgetBytes = 0;
  private frame = 0;
  private finishedFrame = 0;
  /** By id: the texture that was planned when the device refused, and the smaller one to try instead. */
  private readonly lowered = new Map<string, { planned: ShadowTexture; smaller: ShadowTexture }>();
  private readonly allocator: MapAllocator<Resource>;

  constructor(allocator: MapAllocator<Resource>) {
    this.allocator = allocator;
  }

  /** Starts a frame: retires what the plan no longer holds, frees what the GPU is done with, and allocates what fits. */
  reconcile(
    plan: Pick<Allocation, 'textures' | 'budgetBytes' | 'allocatedBytes'>,
    frame: number,
    holdFrames = 0,
  ): void {
    this.frame = frame;
    this.budgetBytes = plan.budgetBytes;
    for (const [id, { planned }] of this.lowered) {
      if (!plan.textures.some((texture) => sameTexture(texture, planned))) this.lowered.delete(id);
    }
    const wanted = plan.textures.flatMap((texture) => {
      const smaller = this.lowered.get(texture.id)?.smaller;
      if (!smaller) return [texture];
      return smaller.width >= MIN_RETRY_WIDTH ? [{ ...smaller, lightIds: texture.lightIds, holds: texture.holds }] : [];
    });

    for (const map of this.maps) {
      if (map.state === 'retiring') map.heldUntil = Math.min(map.heldUntil, frame + holdFrames);
      else if (!wanted.some((texture) => sameTexture(texture, map))) {
        map.state = 'retiring';
        map.heldUntil = frame + holdFrames;
      }
    }
    this.freeRetired();

    this.waiting = [];
    // Rules that have no budget of their own may plan more than it.
    const ceiling = Math.max(plan.budgetBytes, plan.allocatedBytes);
    for (const texture of wanted) {
      const held = this.mapOf(texture.id);
      if (held) Object.assign(held, { lightIds: texture.lightIds, holds: texture.holds });
      // Once one texture waits, all after it wait too, so that a small one never takes the bytes that a higher rank needs.
      else if (this.waiting.length > 0 || this.bytes() + texture.bytes > ceiling) this.waiting.push(texture);
      else {
        const resource = this.allocator.create(texture);
        this.maps.push({ ...texture, state: 'queued', resource, firstFrame: 0, lastFrame: 0, heldUntil: 0 });
      }
    }
  }

  /** The planned texture with this id, if it has been allocated. */
  mapOf(id: string): LedgerMap<Resource> | undefined {
    return this.maps.find((map) => map.id === id && map.state !== 'retiring');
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

  /** Records that the device refused an allocation. The next try is half the size, until the plan asks for another. */
  markRefused(resource: Resource): void {
    const refused = this.maps.find((map) => map.resource === resource);
    if (!refused) return;
    this.free((map) => map === refused);
    if (refused.state === 'retiring') return;
    const texture = textureOf(refused);
    const smaller = {
      ...texture,
      width: texture.width >> 1,
      height: Math.max(texture.height >> 1, 1),
      bytes: texture.bytes / 4,
    };
    this.lowered.set(texture.id, { planned: this.lowered.get(texture.id)?.planned ?? texture, smaller });
  }

  isWaiting(id: string): boolean {
    return this.waiting.some((texture) => texture.id === id);
  }

  /** Whether the device has refused the planned size of a texture. */
  wasRefused(id: string): boolean {
    return this.lowered.has(id);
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
      maps: this.maps.map((map) =>
        extended(textureOf(map), { state: map.state, lightId: map.lightIds[0], resolution: map.width }),
      ),
      waiting: this.waiting.flatMap(({ lightIds }) => lightIds),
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

const textureOf = ({ id, lightIds, width, height, layers, bytes, holds }: ShadowTexture): ShadowTexture => ({
  id,
  lightIds,
  width,
  height,
  layers,
  bytes,
  ...(holds && { holds }),
});

const sameTexture = (a: ShadowTexture, b: ShadowTexture): boolean =>
  a.id === b.id && a.width === b.width && a.height === b.height && a.layers === b.layers && a.bytes === b.bytes;

/** A texture as the engine would have it. If the device gave less than was planned, each part has its share of the bytes. */
export function engineTextures(texture: ShadowTexture): EngineTexture[] {
  const { holds, bytes } = texture;
  if (!holds) return [texture];
  const planned = holds.reduce((sum, part) => sum + part.bytes, 0);
  return holds.map((part) => ({ ...part, bytes: (part.bytes * bytes) / planned }));
}
