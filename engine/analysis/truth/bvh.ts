import { shareThread } from './shareThread.ts';

/** A node is its box's least corner, the node that follows its subtree, its greatest corner, and its items. */
export const NODE_WORDS = 8;
/** A node's last word is its first item shifted by this, plus how many it has. Only a leaf has any. */
export const COUNT_BITS = 3;

/** Nodes are in depth-first order, so a walk needs no stack: on a hit it takes the next node, and on a miss it skips. */
export interface Bvh {
  nodes: Float32Array<ArrayBuffer>;
  /** The items, in the order that the leaves list them. */
  order: Uint32Array;
}

const BINS = 12;

/** Builds a hierarchy over boxes of six numbers each, a slice at a time. The boxes are sorted in place. */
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
    splitter.measure(start, end, nodes, at);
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
  return { nodes: nodes.slice(0, count * NODE_WORDS), order };
}

/** Splits a span of boxes along its widest axis, where the surface-area heuristic is least. */
class Splitter {
  private readonly boxes: Float32Array;
  private readonly order: Uint32Array;
  private readonly bins = new Float32Array(BINS * 6);
  private readonly counts = new Uint32Array(BINS);
  private readonly costs = new Float64Array(BINS);
  private readonly running = new Float32Array(6);
  private axis = 0;
  /** The least and greatest of the boxes' doubled centres along `axis`. */
  private low = 0;
  private high = 0;

  constructor(boxes: Float32Array, order: Uint32Array) {
    this.boxes = boxes;
    this.order = order;
  }

  /** Writes the span's box into a node, and picks the axis for `split`. */
  measure(start: number, end: number, nodes: Float32Array, at: number): void {
    const { boxes } = this;
    this.low = this.high = 0;
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity;
      let max = -Infinity;
      let low = Infinity;
      let high = -Infinity;
      for (let i = start * 6 + axis; i < end * 6; i += 6) {
        const a = boxes[i];
        const b = boxes[i + 3];
        if (a < min) min = a;
        if (b > max) max = b;
        if (a + b < low) low = a + b;
        if (a + b > high) high = a + b;
      }
      nodes[at + axis] = min;
      nodes[at + 4 + axis] = max;
      if (high - low <= this.high - this.low) continue;
      this.axis = axis;
      this.low = low;
      this.high = high;
    }
  }

  /** Returns the first item of the second half. */
  split(start: number, end: number): number {
    const { boxes, order, axis, low, high, bins, counts } = this;
    if (high === low) return (start + end) >> 1;
    const scale = (BINS * 0.9999) / (high - low);
    counts.fill(0);
    for (let bin = 0; bin < BINS; bin++) clear(bins, bin * 6);
    for (let at = start * 6; at < end * 6; at += 6) {
      const bin = ((boxes[at + axis] + boxes[at + axis + 3] - low) * scale) | 0;
      counts[bin]++;
      include(bins, bin * 6, boxes, at);
    }

    const cut = this.cheapestCut();
    let middle = start;
    for (let item = start; item < end; item++) {
      if ((boxes[item * 6 + axis] + boxes[item * 6 + axis + 3] - low) * scale >= cut) continue;
      for (let i = 0; i < 6; i++) {
        const value = boxes[item * 6 + i];
        boxes[item * 6 + i] = boxes[middle * 6 + i];
        boxes[middle * 6 + i] = value;
      }
      const moved = order[item];
      order[item] = order[middle];
      order[middle++] = moved;
    }
    return middle;
  }

  /** The first bin of the second half. The first and last bins are never empty. */
  private cheapestCut(): number {
    const { bins, counts, costs, running } = this;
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
