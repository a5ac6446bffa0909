import { shareThread } from '../shareThread.ts';

/** A node is its box's least corner, the node that follows its subtree, its greatest corner, and its items. */
export const NODE_WORDS = 8;
/** A node's last word is its first item shifted by this, plus how many it has. Only a leaf has any. */
export const COUNT_BITS = 3;
export const COUNT_MASK = 7;

/** Nodes are in depth-first order, so a walk needs no stack: on a hit it takes the next node, and on a miss it skips. */
export interface Bvh {
  nodes: Float32Array<ArrayBuffer>;
  /** The items, in the order that the leaves list them. */
  order: Uint32Array;
}

const BINS = 8;
/** The heuristic looks at about this many of a span's boxes. A span with fewer is simply cut in the middle. */
const SAMPLES = 48;

/**
 * Builds a hierarchy over boxes of six numbers each, a slice at a time, with the binned surface-area heuristic (Wald).
 * three-mesh-bvh cannot pause, and its workers do not run in Node. For a mesh of 250,000 triangles on a 2.8 GHz Xeon, it
 * holds the thread for 390 to 550 ms with centre splits, and 1.6 s with the heuristic. `partTree` takes 490 to 740 ms in
 * all, and holds it for at most 55 to 130 ms.
 */
export async function buildBvh(boxes: Float32Array, leafSize: number): Promise<Bvh> {
  const order = new Uint32Array(boxes.length / 6).map((_, item) => item);
  const nodes = new Float32Array(Math.max(2 * order.length - 1, 0) * NODE_WORDS);
  const words = new Uint32Array(nodes.buffer);
  const splitter = new Splitter(boxes, order);
  /** Pairs: a span of items to place, or with a start of -1, a node whose subtree has just ended. */
  const todo = order.length > 0 ? [0, order.length] : [];
  let count = 0;
  let work = 0;
  while (todo.length > 0) {
    const end = todo.pop() as number;
    const start = todo.pop() as number;
    if (start < 0) {
      words[end * NODE_WORDS + 3] = count;
      continue;
    }
    const at = count * NODE_WORDS;
    todo.push(-1, count++);
    if (end - start <= leafSize) words[at + 7] = (start << COUNT_BITS) | (end - start);
    else {
      const middle = splitter.split(start, end);
      todo.push(middle, end, start, middle);
    }
    work += end - start;
    if (work < 20_000) continue;
    work = 0;
    await shareThread();
  }
  const used = nodes.slice(0, count * NODE_WORDS);
  fitBoxes(used, boxes, order);
  return { nodes: used, order };
}

/** Fits each node about its items or its two children, which come after it. */
function fitBoxes(nodes: Float32Array, boxes: Float32Array, order: Uint32Array): void {
  const words = new Uint32Array(nodes.buffer);
  for (let at = nodes.length - NODE_WORDS; at >= 0; at -= NODE_WORDS) {
    const first = words[at + 7] >>> COUNT_BITS;
    const end = first + (words[at + 7] & COUNT_MASK);
    const left = at + NODE_WORDS;
    const right = end > 0 ? 0 : words[left + 3] * NODE_WORDS;
    for (let axis = 0; axis < 3; axis++) {
      let min = end > 0 ? Infinity : Math.min(nodes[left + axis], nodes[right + axis]);
      let max = end > 0 ? -Infinity : Math.max(nodes[left + 4 + axis], nodes[right + 4 + axis]);
      for (let i = first; i < end; i++) {
        min = Math.min(min, boxes[order[i] * 6 + axis]);
        max = Math.max(max, boxes[order[i] * 6 + 3 + axis]);
      }
      nodes[at + axis] = min;
      nodes[at + 4 + axis] = max;
    }
  }
}

/** Splits a span of `order` along its widest axis, where the surface-area heuristic is least. */
class Splitter {
  private readonly boxes: Float32Array;
  private readonly order: Uint32Array;
  private readonly bins = new Float32Array(BINS * 6);
  private readonly counts = new Uint32Array(BINS);
  private readonly costs = new Float64Array(BINS);
  private readonly running = new Float32Array(6);

  constructor(boxes: Float32Array, order: Uint32Array) {
    this.boxes = boxes;
    this.order = order;
  }

  /** Returns the place of the first item of the second half. */
  split(start: number, end: number): number {
    const { boxes, order } = this;
    // An odd step does not fall in with the pairs of triangles that quads make.
    const step = ((end - start) / SAMPLES) | 1;
    // The least and greatest of the boxes' doubled centres, along the axis where they differ most.
    let axis = 0;
    let low = 0;
    let high = 0;
    for (let candidate = 0; candidate < 3; candidate++) {
      let least = Infinity;
      let greatest = -Infinity;
      for (let i = start; i < end; i += step) {
        const at = order[i] * 6 + candidate;
        const centre = boxes[at] + boxes[at + 3];
        if (centre < least) least = centre;
        if (centre > greatest) greatest = centre;
      }
      if (greatest - least <= high - low) continue;
      axis = candidate;
      low = least;
      high = greatest;
    }
    const share =
      end - start < SAMPLES || high === low ? 0.5 : this.cheapestCut(start, end, step, axis, low, high) / BINS;
    const cut = low + (high - low) * share;

    let middle = start;
    for (let i = start; i < end; i++) {
      const item = order[i];
      if (boxes[item * 6 + axis] + boxes[item * 6 + axis + 3] >= cut) continue;
      order[i] = order[middle];
      order[middle++] = item;
    }
    return middle > start && middle < end ? middle : (start + end) >> 1;
  }

  /** The first bin of the second half. The first and last bins are never empty. */
  private cheapestCut(start: number, end: number, step: number, axis: number, low: number, high: number): number {
    const { boxes, order, bins, counts, costs, running } = this;
    const scale = (BINS * 0.9999) / (high - low);
    counts.fill(0);
    for (let bin = 0; bin < BINS; bin++) clear(bins, bin * 6);
    for (let i = start; i < end; i += step) {
      const at = order[i] * 6;
      const bin = ((boxes[at + axis] + boxes[at + axis + 3] - low) * scale) | 0;
      counts[bin]++;
      include(bins, bin * 6, boxes, at);
    }

    clear(running, 0);
    for (let cut = 1, count = 0; cut < BINS; cut++) {
      include(running, 0, bins, (cut - 1) * 6);
      count += counts[cut - 1];
      costs[cut] = halfArea(running) * count;
    }
    clear(running, 0);
    let best = BINS - 1;
    for (let cut = BINS - 1, count = 0; cut > 0; cut--) {
      include(running, 0, bins, cut * 6);
      count += counts[cut];
      costs[cut] += halfArea(running) * count;
      if (costs[cut] < costs[best]) best = cut;
    }
    return best;
  }
}

function clear(boxes: Float32Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

function include(into: Float32Array, at: number, boxes: Float32Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (boxes[from + axis] < into[at + axis]) into[at + axis] = boxes[from + axis];
    if (boxes[from + axis + 3] > into[at + axis + 3]) into[at + axis + 3] = boxes[from + axis + 3];
  }
}

function halfArea(box: Float32Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}
