import { type Bounds, emptyBounds, includePoint } from './bounds.ts';
import { rearrange, resized, unmovedCount } from './rearrange.ts';
import type { Mat4, Vec3 } from './vectors.ts';

/**
 * Neighbours in a scene's order are usually neighbours in space, so a box about each run of them rejects many at once.
 * Runs of those boxes make the next level up, and so on to a single box.
 */
const RUN = 8;

const OUTSIDE = -1;
const ALL_PLANES = 0b111111;

/** The six planes of a projection's volume, four numbers each, positive inside. */
export function clipPlanes(m: Mat4): Float64Array {
  const planes = new Float64Array(24);
  for (let column = 0; column < 4; column++) {
    const w = m[column * 4 + 3];
    planes[column] = w + m[column * 4];
    planes[4 + column] = w - m[column * 4];
    planes[8 + column] = w + m[column * 4 + 1];
    planes[12 + column] = w - m[column * 4 + 1];
    planes[16 + column] = m[column * 4 + 2];
    planes[20 + column] = w - m[column * 4 + 2];
  }
  return planes;
}

/** The same for an axis-aligned cube. */
export function cubePlanes(centre: Vec3, halfSide: number): Float64Array {
  const planes = new Float64Array(24);
  for (let axis = 0; axis < 3; axis++) {
    planes[axis * 9] = 1;
    planes[axis * 8 + 3] = halfSide - centre[axis];
    planes[axis * 9 + 4] = -1;
    planes[axis * 8 + 7] = halfSide + centre[axis];
  }
  return planes;
}

/** Of the planes with a bit in `tested`, those that cut a box; or `OUTSIDE` if one rejects it. */
function cuttingPlanes(planes: Float64Array, tested: number, boxes: Float64Array, at: number): number {
  const x = boxes[at + 3] + boxes[at];
  const y = boxes[at + 4] + boxes[at + 1];
  const z = boxes[at + 5] + boxes[at + 2];
  const width = boxes[at + 3] - boxes[at];
  const height = boxes[at + 4] - boxes[at + 1];
  const depth = boxes[at + 5] - boxes[at + 2];
  let cutting = 0;
  for (let p = 0, bit = 1; bit <= tested; p += 4, bit <<= 1) {
    if (!(tested & bit)) continue;
    // Both are doubled, which spares halving the centre and the size.
    const centre = planes[p] * x + planes[p + 1] * y + planes[p + 2] * z + 2 * planes[p + 3];
    const radius = Math.abs(planes[p]) * width + Math.abs(planes[p + 1]) * height + Math.abs(planes[p + 2]) * depth;
    if (centre < -radius) return OUTSIDE;
    if (centre < radius) cutting |= bit;
  }
  return cutting;
}

function copyBox(source: Float64Array, from: number, boxes: Float64Array, to: number): void {
  boxes[to] = source[from];
  boxes[to + 1] = source[from + 1];
  boxes[to + 2] = source[from + 2];
  boxes[to + 3] = source[from + 3];
  boxes[to + 4] = source[from + 4];
  boxes[to + 5] = source[from + 5];
}

/** One level of the tree. Each of its boxes holds the flagged items in a run of `span`. */
class Level {
  readonly span: number;
  readonly boxes: Float64Array<ArrayBuffer>;
  /** The flags that some of a box's items have, and those that all have. */
  readonly some: Uint8Array;
  readonly all: Uint8Array;
  readonly stale: Uint8Array;

  constructor(items: number, span: number, boxes = new Float64Array(0)) {
    const count = Math.ceil(items / span);
    this.span = span;
    this.boxes = resized(boxes, count * 6);
    this.some = new Uint8Array(count);
    this.all = span === 1 ? this.some : new Uint8Array(count);
    this.stale = new Uint8Array(span === 1 ? 0 : count);
  }

  /** Fits box `index` about its run in the level below. */
  refit(index: number, below: Level): void {
    const { boxes, some, all } = below;
    const end = Math.min((index + 1) * RUN, some.length);
    let union = 0;
    let common = 0xff;
    // biome-ignore format: they are the two corners.
    let x0 = Infinity, y0 = Infinity, z0 = Infinity,
        x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
    for (let child = index * RUN, at = child * 6; child < end; child++, at += 6) {
      union |= some[child];
      common &= all[child];
      if (some[child] === 0) continue;
      if (boxes[at] < x0) x0 = boxes[at];
      if (boxes[at + 1] < y0) y0 = boxes[at + 1];
      if (boxes[at + 2] < z0) z0 = boxes[at + 2];
      if (boxes[at + 3] > x1) x1 = boxes[at + 3];
      if (boxes[at + 4] > y1) y1 = boxes[at + 4];
      if (boxes[at + 5] > z1) z1 = boxes[at + 5];
    }
    const own = this.boxes;
    own[index * 6] = x0;
    own[index * 6 + 1] = y0;
    own[index * 6 + 2] = z0;
    own[index * 6 + 3] = x1;
    own[index * 6 + 4] = y1;
    own[index * 6 + 5] = z1;
    this.some[index] = union;
    this.all[index] = common;
    this.stale[index] = 0;
  }
}

/** An implicit bounding volume hierarchy for frustum culling. Each item has a world box and a byte of flags. */
export class BoxTree {
  readonly boxes: Float64Array;
  readonly flags: Uint8Array;
  /** From the items themselves up to the one box about them all. */
  private readonly levels: Level[];
  private readonly staleRuns: Uint8Array;
  private anyStale = false;
  private readonly totals = new Map<number, Bounds>();

  /** It takes over the memory of any `boxes`, which are by level. */
  constructor(count: number, boxes: Float64Array<ArrayBuffer>[] = []) {
    this.levels = [new Level(count, 1, boxes[0]), new Level(count, RUN, boxes[1])];
    for (let span = RUN; span < count; span *= RUN)
      this.levels.push(new Level(count, span * RUN, boxes[this.levels.length]));
    this.boxes = this.levels[0].boxes;
    this.flags = this.levels[0].some;
    this.staleRuns = this.levels[1].stale;
  }

  /** Copies box `index` of `source`. An item with no flags counts for nothing. */
  set(item: number, source: Float64Array, index: number, flags: number): void {
    copyBox(source, index * 6, this.boxes, item * 6);
    this.flags[item] = flags;
    this.staleRuns[(item / RUN) | 0] = 1;
    this.anyStale = true;
  }

  /** Each item keeps its flags, and takes the box of `source` that `owners` names for it. */
  move(items: Uint32Array, source: Float64Array, owners: Uint32Array): void {
    const { boxes, staleRuns } = this;
    for (let i = 0; i < items.length; i++) {
      copyBox(source, owners[items[i]] * 6, boxes, items[i] * 6);
      staleRuns[(items[i] / RUN) | 0] = 1;
    }
    this.anyStale ||= items.length > 0;
  }

  /**
   * A tree of the same items in new places. `oldItems` has the place that each had, or -1 for one still to be set.
   * It takes over this tree's memory, so use only the result.
   */
  rearranged(oldItems: Int32Array, kept = unmovedCount(oldItems)): BoxTree {
    const [items, ...runs] = this.levels.map(({ boxes }) => boxes);
    const tree = new BoxTree(oldItems.length, [rearrange(items, 6, oldItems, kept), ...runs]);
    // The boxes about the items that stay where they are need no fitting.
    for (const [depth, level] of tree.levels.entries()) {
      const old = this.levels.at(depth);
      const count = old ? Math.floor(kept / level.span) : 0;
      level.stale.fill(1);
      if (!old) continue;
      for (const part of ['some', 'all', 'stale'] as const) level[part].set(old[part].subarray(0, count));
    }
    tree.anyStale = true;
    for (let item = kept; item < oldItems.length; item++) {
      if (oldItems[item] >= 0) tree.flags[item] = this.flags[oldItems[item]];
    }
    return tree;
  }

  /** The box about the items that have a flag of `mask`. */
  bounds(mask: number): Bounds {
    this.refit();
    const known = this.totals.get(mask);
    if (known) return known;
    const total = emptyBounds();
    const includeRun = (depth: number, first: number): void => {
      const { boxes, some, all } = this.levels[depth];
      for (let index = first; index < Math.min(first + RUN, some.length); index++) {
        if (all[index] & mask) {
          includePoint(total, boxes, index * 6);
          includePoint(total, boxes, index * 6 + 3);
        } else if (some[index] & mask) includeRun(depth - 1, index * RUN);
      }
    };
    includeRun(this.levels.length - 1, 0);
    this.totals.set(mask, total);
    return total;
  }

  /** Writes to `out`, in order, the items that have a flag of `mask` and may touch the volume. Returns the new length. */
  cull(planes: Float64Array, mask: number, out: Uint32Array, start: number): number {
    this.refit();
    return this.cullRun(this.levels.length - 1, 0, planes, ALL_PLANES, mask, out, start);
  }

  /** Culls the run of boxes from `first` in one level. `tested` has the planes that cut the box about that run. */
  private cullRun(
    depth: number,
    first: number,
    planes: Float64Array,
    tested: number,
    mask: number,
    out: Uint32Array,
    start: number,
  ): number {
    const { span, boxes, some, all } = this.levels[depth];
    const end = Math.min(first + RUN, some.length);
    let length = start;
    for (let index = first; index < end; index++) {
      const cutting = some[index] & mask ? cuttingPlanes(planes, tested, boxes, index * 6) : OUTSIDE;
      if (cutting === OUTSIDE) continue;
      if (depth === 0 || (cutting === 0 && all[index] & mask)) {
        const last = Math.min((index + 1) * span, this.flags.length);
        for (let item = index * span; item < last; item++) out[length++] = item;
      } else length = this.cullRun(depth - 1, index * RUN, planes, cutting, mask, out, length);
    }
    return length;
  }

  private refit(): void {
    if (!this.anyStale) return;
    const { levels } = this;
    for (let depth = 1; depth < levels.length; depth++) {
      const level = levels[depth];
      for (let index = level.stale.indexOf(1); index >= 0; index = level.stale.indexOf(1, index + 1)) {
        level.refit(index, levels[depth - 1]);
        if (depth + 1 < levels.length) levels[depth + 1].stale[Math.floor(index / RUN)] = 1;
      }
    }
    this.anyStale = false;
    this.totals.clear();
  }
}
