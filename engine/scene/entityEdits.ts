import { deforms } from './deform.ts';
import type { Entity } from './schema.ts';

/** Flags for what an edit changed in an entity, besides its position and morph weights. */
export const EDIT = {
  /** Its rotation or scale. */
  axes: 1,
  visible: 2,
  mesh: 4,
  /** Its name, materials, particles or shadow flags. */
  looks: 8,
} as const;

// Fields that each entity has its own object for are compared by `Object.is`. For `===`, V8 first reads both objects to
// check their types, which is a cache miss for every field of every entity.

/**
 * Compares two lists in one pass, and writes each entity's `EDIT` flags to `edits`. Returns the indices of the entities
 * that are new objects, and of those that name a new mesh; or null if the list, the hierarchy or a skin is different.
 */
export function findEdits(
  before: readonly Entity[],
  after: readonly Entity[],
  edits: Uint8Array,
): { edited: number[]; remeshed: number[] } | null {
  if (before.length !== after.length) return null;
  const edited: number[] = [];
  const remeshed: number[] = [];
  let all = 0;
  edits.fill(0);
  for (let i = before === after ? after.length : 0; i < after.length; i++) {
    const a = before[i];
    const b = after[i];
    if (a === b) continue;
    if (!Object.is(a.id, b.id) || !Object.is(a.parent, b.parent) || a.skin !== b.skin) return null;
    if (!Object.is(a.morphWeights, b.morphWeights) && deforms(a) !== deforms(b)) return null;
    edits[i] =
      (Object.is(a.rotation, b.rotation) && Object.is(a.scale, b.scale) ? 0 : EDIT.axes) |
      (a.visible === b.visible ? 0 : EDIT.visible) |
      (a.mesh === b.mesh ? 0 : EDIT.mesh) |
      (sameLooks(a, b) ? 0 : EDIT.looks);
    all |= edits[i];
    edited.push(i);
    if (edits[i] & EDIT.mesh) remeshed.push(i);
  }
  if ((all & ~EDIT.axes) === 0) families.set(after, familyOf(before));
  return { edited, remeshed };
}

/** Lists of one family differ only in their entities' transforms and morph weights. */
const families = new WeakMap<readonly Entity[], object>();

function familyOf(entities: readonly Entity[]): object {
  if (!families.has(entities)) families.set(entities, {});
  return families.get(entities) as object;
}

/** Whether the entities differ only in where they are. It is quick for lists that `findEdits` has compared. */
export function onlyMoved(before: readonly Entity[], after: readonly Entity[]): boolean {
  if (familyOf(before) === familyOf(after)) return true;
  return before.length === after.length && before.every((entity, i) => sameButForPlace(entity, after[i]));
}

const sameButForPlace = (a: Entity, b: Entity): boolean =>
  a === b || (Object.is(a.id, b.id) && a.mesh === b.mesh && a.visible === b.visible && sameLooks(a, b));

const sameLooks = (a: Entity, b: Entity): boolean =>
  Object.is(a.material, b.material) &&
  Object.is(a.extraMaterials, b.extraMaterials) &&
  a.name === b.name &&
  a.particles === b.particles &&
  a.castShadows === b.castShadows &&
  a.receiveShadows === b.receiveShadows;
