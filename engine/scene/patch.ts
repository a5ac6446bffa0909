import { applyOrder, diffOrder, type Keyed, type OrderChange, type Place } from './listOrder.ts';
import type { Scene } from './schema.ts';

// A patch follows the shape of the data, so a new field or list in the schema needs no code here.

/** A number, text or vector, or anything else that is replaced whole. `undefined` stands for an absent key. */
interface ValueChange {
  kind: 'value';
  before: unknown;
  after: unknown;
}

/** An object's changed fields by name. */
interface ObjectChange {
  kind: 'object';
  parts: Parts;
}

/** The changed items, by index, of a list without ids. One whose length changes is replaced whole. */
interface ArrayChange {
  kind: 'array';
  length: number;
  parts: Parts;
}

/** The changed items, by id, of a list such as the lights or the entities, and the changes to its order. */
interface ListChange extends OrderChange {
  kind: 'list';
  parts: Parts;
}

export type Change = ValueChange | ObjectChange | ArrayChange | ListChange;
type Parts = ReadonlyMap<string, Change>;
type Fields = Record<string, unknown>;

/** The difference between two scenes, down to single fields. It is never empty: no difference is `undefined`. */
export type Patch = Change;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

/** Objects that the scenes share are not entered, so the cost is the change plus one pass over each changed list. */
export function diffScenes(before: Scene, after: Scene): Patch | undefined {
  return diff(before, after);
}

function diff(before: unknown, after: unknown): Change | undefined {
  if (before === after) return undefined;
  if (isFields(before) && isFields(after)) return unlessEmpty({ kind: 'object', parts: diffFields(before, after) });
  if (Array.isArray(before) && Array.isArray(after)) {
    const sample: unknown = before[0] ?? after[0];
    if (isFields(sample) && 'id' in sample) return diffList(before, after);
    if (before.length === after.length) {
      if (isFields(sample))
        return unlessEmpty({ kind: 'array', length: after.length, parts: diffFields(before, after) });
      if (before.every((item, index) => !diff(item, after[index]))) return undefined;
    }
  }
  return { kind: 'value', before, after };
}

function diffFields(before: object, after: object): Parts {
  const parts = new Map<string, Change>();
  for (const key in after) {
    const change = diff((before as Fields)[key], (after as Fields)[key]);
    if (change) parts.set(key, change);
  }
  for (const key in before) {
    if (!(key in after)) parts.set(key, { kind: 'value', before: (before as Fields)[key], after: undefined });
  }
  return parts;
}

function diffList(before: Keyed[], after: Keyed[]): Change | undefined {
  const parts = new Map<string, Change>();
  const order = diffOrder(before, after, (old, item) => {
    const change = diff(old, item);
    if (change) parts.set(item.id, change);
  });
  return unlessEmpty({ kind: 'list', parts, ...order });
}

function unlessEmpty(change: Exclude<Change, ValueChange>): Change | undefined {
  const reorders = change.kind === 'list' && change.left.length + change.taken.length > 0;
  return reorders || change.parts.size > 0 ? change : undefined;
}

/**
 * Applies a patch to any scene, not only the one that it was made from. Changes to things that the scene lacks are
 * skipped. The result shares every object that the patch does not change.
 */
export function applyPatch(scene: Scene, patch: Patch | undefined): Scene {
  return patch ? (apply(scene, patch) as Scene) : scene;
}

function apply(value: unknown, change: Change): unknown {
  switch (change.kind) {
    case 'value':
      return change.after;
    case 'object':
      return isFields(value) ? applyFields(value, change.parts, { ...value }) : value;
    case 'array':
      // In a list of another length, an index no longer names the same item.
      if (!Array.isArray(value) || value.length !== change.length) return value;
      return applyFields(value, change.parts, [...value]);
    case 'list':
      return Array.isArray(value) ? applyOrder(applyItems(value, change.parts), change) : value;
  }
}

/** Writes the changes into `copy`, and returns the original if none of them took effect. */
function applyFields(original: object, parts: Parts, copy: object): object {
  const fields = copy as Fields;
  let changed = false;
  for (const [key, change] of parts) {
    const next = apply(fields[key], change);
    changed ||= next !== fields[key];
    if (next === undefined) delete fields[key];
    else fields[key] = next;
  }
  return changed ? copy : original;
}

function applyItems(list: readonly Keyed[], parts: Parts): readonly Keyed[] {
  if (parts.size === 0) return list;
  const items = list.map((item) => {
    const change = parts.get(item.id);
    return change ? (apply(item, change) as Keyed) : item;
  });
  return items.every((item, index) => item === list[index]) ? list : items;
}

/** The patch that takes the change back. */
export function invertPatch(patch: Patch): Patch {
  if (patch.kind === 'value') return { kind: 'value', before: patch.after, after: patch.before };
  const parts = new Map<string, Change>();
  for (const [key, change] of patch.parts) parts.set(key, invertPatch(change));
  return patch.kind === 'list' ? { kind: 'list', parts, left: patch.taken, taken: patch.left } : { ...patch, parts };
}

/**
 * What is left of a patch without the fields that `later` writes, the items that it adds or removes, and the moves of
 * items that it moves. Returns the same object if the two do not overlap.
 */
export function withoutOverlap(patch: Patch, later: Patch): Patch | undefined {
  if (patch.kind === 'value' || later.kind === 'value' || patch.kind !== later.kind) return undefined;
  let trimmed: Map<string, Change> | undefined;
  const replace = (key: string, rest: Change | undefined): void => {
    if (rest === patch.parts.get(key)) return;
    trimmed ??= new Map(patch.parts);
    if (rest) trimmed.set(key, rest);
    else trimmed.delete(key);
  };
  for (const key of (patch.parts.size < later.parts.size ? patch : later).parts.keys()) {
    const [own, other] = [patch.parts.get(key), later.parts.get(key)];
    if (own && other) replace(key, withoutOverlap(own, other));
  }

  if (patch.kind === 'list' && later.kind === 'list' && later.left.length + later.taken.length > 0) {
    const placed = new Map([...later.left, ...later.taken].map((place) => [place.id, place]));
    for (const { id, item } of placed.values()) if (item) replace(id, undefined);
    // Adding or removing an item still makes sense after the item has only been moved.
    const survives = ({ id, item }: Place): boolean => !placed.has(id) || (!!item && !placed.get(id)?.item);
    const [left, taken] = [patch.left.filter(survives), patch.taken.filter(survives)];
    if (left.length < patch.left.length || taken.length < patch.taken.length) {
      return unlessEmpty({ kind: 'list', parts: trimmed ?? patch.parts, left, taken });
    }
  }
  return trimmed ? unlessEmpty({ ...patch, parts: trimmed }) : patch;
}

/** The patch, with the field at `path` set whole, even if its value does not change. */
export function withValueChange(
  patch: Patch | undefined,
  [key, ...rest]: readonly string[],
  before: unknown,
  after: unknown,
): Patch {
  if (key === undefined) return { kind: 'value', before, after };
  const parts = new Map(patch?.kind === 'object' ? patch.parts : []);
  return { kind: 'object', parts: parts.set(key, withValueChange(parts.get(key), rest, before, after)) };
}
