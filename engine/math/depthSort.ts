import type { Frustum } from './frustum.ts';
import { dot } from './vectors.ts';

const BANDS = 256;

/** Sorts instances roughly by depth, with a counting sort. It keeps its working arrays, since a frame sorts many lists. */
export class DepthSorter {
  private bands = new Uint8Array(0);
  private unsorted = new Uint32Array(0);
  private readonly next = new Uint32Array(BANDS + 1);
  private readonly plane = new Float64Array(4);

  /**
   * Sorts items in place by their boxes' centres. Each band is a fixed share of the view's depth, and keeps its order,
   * so two items sort the same way whichever others are listed.
   */
  nearestFirst(items: Uint32Array, boxes: Float64Array, { eye, forward, far }: Frustum): void {
    if (items.length > this.bands.length) {
      this.bands = new Uint8Array(items.length * 2);
      this.unsorted = new Uint32Array(items.length * 2);
    }
    const { bands, unsorted, next, plane } = this;
    unsorted.set(items);
    next.fill(0);
    for (let axis = 0; axis < 3; axis++) plane[axis] = forward[axis] / (2 * far);
    plane[3] = dot(eye, forward) / far;
    countBands(items, boxes, plane, bands, next);
    for (let band = 1; band < BANDS; band++) next[band] += next[band - 1];
    scatter(unsorted, bands, next, items);
  }
}

/**
 * Writes each item's band, and counts it in the place after that band's. `plane` gives the share of the view's depth from
 * twice a box's centre. Frusta come in many hidden classes, and reading one here would keep undoing the loop's optimisation.
 */
function countBands(
  items: Uint32Array,
  boxes: Float64Array,
  plane: Float64Array,
  bands: Uint8Array,
  counts: Uint32Array,
): void {
  const x = plane[0];
  const y = plane[1];
  const z = plane[2];
  const start = plane[3];
  for (let i = 0; i < items.length; i++) {
    const at = items[i] * 6;
    const depth =
      (boxes[at] + boxes[at + 3]) * x +
      (boxes[at + 1] + boxes[at + 4]) * y +
      (boxes[at + 2] + boxes[at + 5]) * z -
      start;
    // The root makes the near bands thinner, where things are larger on screen.
    const band = depth >= 1 ? BANDS - 1 : depth > 0 ? (Math.sqrt(depth) * (BANDS - 1)) | 0 : 0;
    bands[i] = band;
    counts[band + 1]++;
  }
}

function scatter(unsorted: Uint32Array, bands: Uint8Array, next: Uint32Array, out: Uint32Array): void {
  for (let i = 0; i < out.length; i++) out[next[bands[i]]++] = unsorted[i];
}
