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
  edits.fill(0);
  for (let i = before === after ? after.length : 0; i < after.length; i++) {
    const a = before[i];
    const b = after[i];
    if (a === b) continue;
    if (!Object.is(a.id, b.id) || a.parent !== b.parent || a.skin !== b.skin) return null;
    if (!Object.is(a.morphWeights, b.morphWeights) && deforms(a) !== deforms(b)) return null;
    edits[i] =
      (Object.is(a.rotation, b.rotation) && Object.is(a.scale, b.scale) ? 0 : EDIT.axes) |
      (a.visible === b.visible ? 0 : EDIT.visible) |
      (a.mesh === b.mesh ? 0 : EDIT.mesh) |
      (sameLooks(a, b) ? 0 : EDIT.looks);
    edited.push(i);
    if (edits[i] & EDIT.mesh) remeshed.push(i);
  }
  return { edited, remeshed };
}

const sameLooks = (a: Entity, b: Entity): boolean =>
  Object.is(a.material, b.material) &&
  Object.is(a.extraMaterials, b.extraMaterials) &&
  a.name === b.name &&
  a.particles === b.particles &&
  a.castShadows === b.castShadows &&
  a.receiveShadows === b.receiveShadows;
