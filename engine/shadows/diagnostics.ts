import { stable } from '../cache/cached.ts';
import type { Entity } from '../scene/schema.ts';
import type { Cause } from './problems.ts';

/** Something that the scene loses, or that would go wrong, under its rules and limits. */
export interface Diagnostic {
  /** `cookies-omitted`, `standard-fallback`, or one of the rules' own. */
  code: string;
  message: string;
  /** The lights, or the entities, that lose something. */
  ids: string[];
  /** Where it is a matter of a limit. */
  needed?: number;
  present?: number;
  /** Where it has remedies: the cause to ask `findRemedies` about, for the first of `ids`. */
  cause?: Cause;
}

/** Gives the same array while its entities only move, which spares a drag the search through every material. */
export const ignoringMoves = stable<Entity[]>(
  (before, after) => before.length === after.length && before.every((entity, i) => onlyMoved(entity, after[i])),
);

const onlyMoved = (a: Entity, b: Entity): boolean =>
  a === b ||
  (a.id === b.id &&
    a.name === b.name &&
    a.mesh === b.mesh &&
    a.material === b.material &&
    a.extraMaterials === b.extraMaterials &&
    a.particles === b.particles &&
    a.castShadows === b.castShadows &&
    a.receiveShadows === b.receiveShadows &&
    a.visible === b.visible);
