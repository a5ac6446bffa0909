import { type Bounds, emptyBounds, includePoint } from '../scene/bounds.ts';
import type { Mat4 } from '../scene/math.ts';

/** Neighbours in a scene's order are usually neighbours in space, so a box about each run of them rejects many at once. */
const CLUSTER_SIZE = 32;

const OUTSIDE = -1;
const ALL_PLANES = 0b111111;

/** The six planes of a projection's volume, four numbers each, positive inside. */
export function clipPlanes(m: Mat4): Float64Array {
  const planes = new Float64Array(24);
  for (let column = 0; column < 4; column++) {
    const [x, y, z, w] = [m[column * 4], m[column * 4 + 1], m[column * 4 + 2], m[column * 4 + 3]];
    [w + x, w - x, w + y, w - y, z, w - z].forEach((value, plane) => {
      planes[plane * 4 + column] = value;
    });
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

/** World boxes by slot, each with a byte of flags, for finding those that a view touches. */
export class BoxSet {
  readonly boxes: Float64Array;
  readonly flags: Uint8Array;
  private readonly clusters: Float64Array;
  /** By cluster, and whether any is. */
  private readonly stale: Uint8Array;
  private anyStale = false;
  /** By cluster, the flags that all its flagged slots have. */
  private readonly shared: Uint8Array;
  private readonly totals = new Map<number, Bounds>();

  constructor(count: number) {
    this.boxes = new Float64Array(count * 6);
    this.flags = new Uint8Array(count);
    this.stale = new Uint8Array(Math.ceil(count / CLUSTER_SIZE));
    this.shared = new Uint8Array(this.stale.length);
    this.clusters = new Float64Array(this.stale.length * 6);
  }

  /** Copies box `index` of `source`. A slot with no flags counts for nothing. */
  set(slot: number, source: Float64Array, index: number, flags: number): void {
    for (let i = 0; i < 6; i++) this.boxes[slot * 6 + i] = source[index * 6 + i];
    this.flags[slot] = flags;
    this.stale[Math.floor(slot / CLUSTER_SIZE)] = 1;
    this.anyStale = true;
  }

  /** The box about the slots that have a flag of `mask`. */
  bounds(mask: number): Bounds {
    this.refit();
    const known = this.totals.get(mask);
    if (known) return known;
    const total = emptyBounds();
    const include = (boxes: Float64Array, index: number): void => {
      if (boxes[index * 6] > boxes[index * 6 + 3]) return;
      includePoint(total, boxes, index * 6);
      includePoint(total, boxes, index * 6 + 3);
    };
    for (let cluster = 0; cluster < this.shared.length; cluster++) {
      if (this.shared[cluster] & mask) {
        include(this.clusters, cluster);
        continue;
      }
      const end = Math.min((cluster + 1) * CLUSTER_SIZE, this.flags.length);
      for (let slot = cluster * CLUSTER_SIZE; slot < end; slot++)
        if (this.flags[slot] & mask) include(this.boxes, slot);
    }
    this.totals.set(mask, total);
    return total;
  }

  /** Writes to `out`, in order, the slots that have a flag of `mask` and may touch the volume. Returns the new length. */
  cull(planes: Float64Array, mask: number, out: Uint32Array, start: number): number {
    this.refit();
    const { boxes, flags, clusters } = this;
    let length = start;
    for (let first = 0, at = 0; first < flags.length; first += CLUSTER_SIZE, at += 6) {
      const cutting = clusters[at] > clusters[at + 3] ? OUTSIDE : cuttingPlanes(planes, ALL_PLANES, clusters, at);
      if (cutting === OUTSIDE) continue;
      const end = Math.min(first + CLUSTER_SIZE, flags.length);
      for (let slot = first; slot < end; slot++) {
        if (flags[slot] & mask && (cutting === 0 || cuttingPlanes(planes, cutting, boxes, slot * 6) !== OUTSIDE))
          out[length++] = slot;
      }
    }
    return length;
  }

  private refit(): void {
    if (!this.anyStale) return;
    const { boxes, flags, clusters } = this;
    for (let cluster = this.stale.indexOf(1); cluster >= 0; cluster = this.stale.indexOf(1, cluster + 1)) {
      const end = Math.min((cluster + 1) * CLUSTER_SIZE, flags.length);
      let shared = 0xff;
      for (let slot = cluster * CLUSTER_SIZE; slot < end; slot++) shared &= flags[slot] || 0xff;
      this.shared[cluster] = shared;
      for (let axis = 0; axis < 3; axis++) {
        let low = Infinity;
        let high = -Infinity;
        for (let slot = cluster * CLUSTER_SIZE; slot < end; slot++) {
          if (flags[slot] === 0) continue;
          if (boxes[slot * 6 + axis] < low) low = boxes[slot * 6 + axis];
          if (boxes[slot * 6 + 3 + axis] > high) high = boxes[slot * 6 + 3 + axis];
        }
        clusters[cluster * 6 + axis] = low;
        clusters[cluster * 6 + 3 + axis] = high;
      }
    }
    this.stale.fill(0);
    this.anyStale = false;
    this.totals.clear();
  }
}
