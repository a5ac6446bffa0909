// Which items enter, leave or move within a list of items with ids. patch.ts adds the changes to their fields.

export interface Keyed {
  id: string;
}

/** Where an item stands in a list. */
export interface Place {
  id: string;
  /** The id of the item before it, or null at the start. */
  after: string | null;
  /** Used only if that item is gone. */
  index: number;
  /** Present if the item is added or removed. Absent if it only moves. */
  item?: Keyed;
}

/** The places that items leave in the old list and take in the new one, each in list order. A moved item is in both. */
export interface OrderChange {
  left: Place[];
  taken: Place[];
}

// These two use `Object.is`, since for `===` V8 reads each object to check its type, which is a cache miss for each.

/** How many items in a row, from an index in each list, are the same objects. */
export function sharedRun(
  a: readonly unknown[],
  inA: number,
  b: readonly unknown[],
  inB: number,
  limit = a.length,
): number {
  const most = Math.min(a.length - inA, b.length - inB, limit);
  let count = 0;
  while (count < most && Object.is(a[inA + count], b[inB + count])) count++;
  return count;
}

function sharedEnd(a: readonly unknown[], b: readonly unknown[]): number {
  const most = Math.min(a.length, b.length);
  let count = 0;
  while (count < most && Object.is(a[a.length - 1 - count], b[b.length - 1 - count])) count++;
  return count;
}

const heads = new WeakMap<readonly Keyed[], { other: WeakRef<readonly Keyed[]>; count: number }>();

/** How many items two lists share at their start. The history, the graphs and the renderer all ask about one edit. */
export function sharedHead(a: readonly Keyed[], b: readonly Keyed[]): number {
  const [longer, shorter] = a.length > b.length ? [a, b] : [b, a];
  const known = heads.get(longer);
  if (known?.other.deref() === shorter) return known.count;
  const count = sharedRun(a, 0, b, 0);
  heads.set(longer, { other: new WeakRef(shorter), count });
  return count;
}

/**
 * Finds the fewest insertions, removals and moves between two lists, and calls `onReplaced` for each id whose item is
 * another object. Where the ids match at the start and the end, an item costs one comparison.
 */
export function diffOrder(
  before: readonly Keyed[],
  after: readonly Keyed[],
  onReplaced: (before: Keyed, after: Keyed) => void,
): OrderChange {
  const matches = (old: Keyed, item: Keyed): boolean => {
    if (Object.is(old, item)) return true;
    if (old.id !== item.id) return false;
    onReplaced(old, item);
    return true;
  };
  const shorter = Math.min(before.length, after.length);
  let head = sharedHead(before, after);
  while (head < shorter && matches(before[head], after[head])) head++;
  let tail = Math.min(sharedEnd(before, after), shorter - head);
  while (head + tail < shorter && matches(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;

  const [oldItems, newItems] = [before, after].map((list) => list.slice(head, list.length - tail));
  const oldIndices = new Map(oldItems.map(({ id }, index) => [id, index]));
  const kept: number[] = [];
  for (const item of newItems) {
    const index = oldIndices.get(item.id);
    if (index !== undefined && matches(oldItems[index], item)) kept.push(index);
  }
  const idsAt = (indices: number[]): Set<string> => new Set(indices.map((index) => oldItems[index].id));
  const [inBoth, unmoved] = [idsAt(kept), idsAt(longestIncreasingSubsequence(kept))];
  const placesIn = (list: readonly Keyed[], middle: Keyed[]): Place[] =>
    middle.flatMap((item, offset) => {
      if (unmoved.has(item.id)) return [];
      const place = { id: item.id, after: list[head + offset - 1]?.id ?? null, index: head + offset };
      return inBoth.has(item.id) ? place : { ...place, item };
    });
  return { left: placesIn(before, oldItems), taken: placesIn(after, newItems) };
}

/** By patience sorting, in O(n log n). */
function longestIncreasingSubsequence(values: readonly number[]): number[] {
  const pileTops: number[] = [];
  const previous = values.map((value, index) => {
    let [low, high] = [0, pileTops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[pileTops[middle]] < value) low = middle + 1;
      else high = middle;
    }
    pileTops[low] = index;
    return pileTops[low - 1] ?? -1;
  });
  const found: number[] = [];
  for (let index = pileTops.at(-1) ?? -1; index >= 0; index = previous[index]) found.push(values[index]);
  return found.reverse();
}

/** Works on any list: it skips the removal or move of an absent item, and the insertion of an id that is there. */
export function applyOrder(list: readonly Keyed[], { left, taken }: OrderChange): readonly Keyed[] {
  if (left.length + taken.length === 0) return list;
  const spliced = spliceRun(list, left, taken);
  if (spliced) return spliced;
  const arriving = new Set(taken.map(({ id }) => id));
  const found = arriving.size > 0 ? list.filter(({ id }) => arriving.has(id)) : [];
  const present = new Map(found.map((item) => [item.id, item]));
  const leaving = new Set(left.map(({ id }) => id));
  const followers = new Map<string | null, { item: Keyed; index: number }>();
  for (const { id, after, index, item: added } of taken) {
    const item = added ? !present.has(id) && added : present.get(id);
    if (item) followers.set(after, { item, index });
  }
  const takeFollowers = (id: string | null): Keyed[] => {
    const run: Keyed[] = [];
    for (let last = id, next = followers.get(last); next; next = followers.get(last)) {
      followers.delete(last);
      run.push(next.item);
      last = next.item.id;
    }
    return run;
  };

  let result = takeFollowers(null);
  for (const item of list) {
    if (leaving.has(item.id)) continue;
    result.push(item);
    if (followers.size > 0 && followers.has(item.id))
      for (const follower of takeFollowers(item.id)) result.push(follower);
  }
  // What remains followed an item that is gone.
  for (const [after, { index }] of followers) {
    result = result.slice(0, index).concat(takeFollowers(after), result.slice(index));
  }
  return result.length === list.length && result.every((item, index) => item === list[index]) ? list : result;
}

/** Adds or removes one run of items at its recorded index. Null for any other change, or if the run's place has shifted. */
function spliceRun(list: readonly Keyed[], left: Place[], taken: Place[]): readonly Keyed[] | null {
  if (left.length > 0 && taken.length > 0) return null;
  const run = left.length > 0 ? left : taken;
  const { index: start, after } = run[0];
  if (!run.every(({ item, index }, i) => item && index === start + i)) return null;
  // V8's `toSpliced` takes ten times as long as `slice` and `concat`.
  if (run === left) {
    if (run.some(({ id, index }) => list[index]?.id !== id)) return null;
    const [head, tail] = [list.slice(0, start), list.slice(start + run.length)];
    return tail.length > 0 ? head.concat(tail) : head;
  }
  if ((start === 0 ? null : list[start - 1]?.id) !== after) return null;
  const ids = new Set(run.map(({ id }) => id));
  if (list.some(({ id }) => ids.has(id))) return null;
  return list.slice(0, start).concat(
    run.map(({ item }) => item as Keyed),
    list.slice(start),
  );
}
