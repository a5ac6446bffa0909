import { clamp, dot } from '../scene/math.ts';
import type { Frustum } from './projection.ts';

const BANDS = 256;

/**
 * Sorts slots roughly by the depth of their boxes' centres, in place and in linear time. Each band is a fixed share of
 * the view's depth, and keeps its order, so two slots sort the same way whichever others are listed.
 */
export function sortNearestFirst(slots: Uint32Array, boxes: Float64Array, { eye, forward, far }: Frustum): void {
  const [x, y, z] = forward;
  const start = dot(eye, forward);
  const bands = new Uint8Array(slots.length);
  const next = new Uint32Array(BANDS + 1);
  for (let i = 0; i < slots.length; i++) {
    const at = slots[i] * 6;
    const depth =
      ((boxes[at] + boxes[at + 3]) * x + (boxes[at + 1] + boxes[at + 4]) * y + (boxes[at + 2] + boxes[at + 5]) * z) /
        2 -
      start;
    // The root makes the near bands thinner, where things are larger on screen.
    bands[i] = Math.sqrt(clamp(depth / far, 0, 1)) * (BANDS - 1);
    next[bands[i] + 1]++;
  }
  for (let band = 1; band < BANDS; band++) next[band] += next[band - 1];
  const unsorted = slots.slice();
  for (let i = 0; i < slots.length; i++) slots[next[bands[i]]++] = unsorted[i];
}
