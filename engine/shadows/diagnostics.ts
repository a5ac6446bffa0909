import { stable } from '../cache/cached.ts';
import { onlyMoved } from '../scene/entityEdits.ts';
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
export const ignoringMoves = stable<Entity[]>(onlyMoved);
