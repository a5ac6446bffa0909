/**
 * When this share of the nodes move, one sweep of them all is worth its cost. It lists them in index order, in which
 * the processor can fetch their numbers ahead.
 */
const SWEPT_SHARE = 1 / 64;

/** A forest of indices, held in typed arrays so that a walk through it follows no pointers. */
export class Hierarchy {
  /** -1 for a root. */
  readonly parents: Int32Array;
  readonly hadLoops: boolean;
  /** Nothing has a parent. */
  private readonly flat: boolean;
  /** Every parent has a lower index than its children. */
  private readonly parentsFirst: boolean;
  /** Each node's children are a linked list in index order, which ends in -1. A flat forest needs none. */
  private readonly firstChildren: Int32Array;
  private readonly nextSiblings: Int32Array;
  /** A set of nodes for one step to use, which it leaves empty. */
  private readonly marks: Uint8Array;

  /** It takes `parents` over, and cuts any loop in them. */
  constructor(parents: Int32Array) {
    let first = 0;
    while (first < parents.length && parents[first] < 0) first++;
    this.parents = parents;
    this.flat = first === parents.length;
    const linked = this.flat ? 0 : parents.length;
    const firstChildren = new Int32Array(linked).fill(-1);
    const nextSiblings = new Int32Array(linked);
    this.hadLoops = !this.flat && cutCycles(parents);
    let parentsFirst = true;
    for (let index = linked - 1; index >= first; index--) {
      if (parents[index] < 0) continue;
      if (parents[index] > index) parentsFirst = false;
      nextSiblings[index] = firstChildren[parents[index]];
      firstChildren[parents[index]] = index;
    }
    this.parentsFirst = parentsFirst;
    this.firstChildren = firstChildren;
    this.nextSiblings = nextSiblings;
    this.marks = new Uint8Array(linked);
  }

  childrenOf(index: number): number[] {
    const children: number[] = [];
    this.appendChildren(index, children);
    return children;
  }

  /** The roots and all below them, breadth first. */
  withDescendants(roots: readonly number[]): number[] {
    const found = roots.slice();
    if (!this.flat) for (let i = 0; i < found.length; i++) this.appendChildren(found[i], found);
    return found;
  }

  /** All that moves with the ascending `indices`, each once, parents before children. It may be that same list. */
  movedWith(indices: number[]): number[] {
    const { marks, parents } = this;
    if (this.flat) return indices;
    if (!this.parentsFirst || indices.length < parents.length * SWEPT_SHARE)
      return this.withDescendants(this.topmost(indices));
    const found: number[] = [];
    for (let i = 0; i < indices.length; i++) marks[indices[i]] = 1;
    for (let index = indices[0]; index < parents.length; index++) {
      if (parents[index] >= 0) marks[index] |= marks[parents[index]];
      if (marks[index]) found.push(index);
    }
    marks.fill(0);
    return found;
  }

  /** Those of `indices` that have no ancestor among them. */
  topmost(indices: readonly number[]): readonly number[] {
    if (this.flat) return indices;
    const { marks, parents } = this;
    const found: number[] = [];
    for (let i = 0; i < indices.length; i++) marks[indices[i]] = 1;
    for (let i = 0; i < indices.length; i++) {
      let up = parents[indices[i]];
      while (up >= 0 && !marks[up]) up = parents[up];
      if (!(up >= 0)) found.push(indices[i]);
    }
    for (let i = 0; i < indices.length; i++) marks[indices[i]] = 0;
    return found;
  }

  private appendChildren(index: number, list: number[]): void {
    for (let child = this.firstChildren[index]; child >= 0; child = this.nextSiblings[child]) list.push(child);
  }
}

/** Makes one node of each parent loop a root, so that every walk up the hierarchy ends. Returns whether there was any. */
function cutCycles(parents: Int32Array): boolean {
  let cut = false;
  const visitedFrom = new Int32Array(parents.length).fill(-1);
  for (let start = 0; start < parents.length; start++) {
    let at = start;
    while (at >= 0 && visitedFrom[at] < 0) {
      visitedFrom[at] = start;
      at = parents[at];
    }
    if (at < 0 || visitedFrom[at] !== start) continue;
    parents[at] = -1;
    cut = true;
  }
  return cut;
}
