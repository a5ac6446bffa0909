import { type CodeChange, type FieldEdit, fieldAt, type Scene, withFieldAt } from '../../../engine/index.ts';

/** One field that the user has changed since the page gave it. */
export interface PageChange extends FieldEdit, CodeChange {
  /**
   * `applied`: the page has it from the editor. `kept`: the page has it from its own code. `lost`: the page has another
   * value now. `refused`: the page has no such property, so it is only in the editor.
   */
  status: 'applied' | 'kept' | 'lost' | 'refused';
  /** The value as the page gave it back, which may be rounded or normalised. */
  echo: unknown;
  /** The loading of the page that it was written to, for as long as it has held there. */
  load?: number;
}

export const keyOf = ({ path }: FieldEdit): string => JSON.stringify(path);

/** The code is written to six figures. */
export function isClose(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isClose(item, b[i]));
  if (typeof a === 'number' && typeof b === 'number')
    return Math.abs(a - b) <= 1e-4 * Math.max(Math.abs(a), Math.abs(b)) + 1e-7;
  return a === b;
}

/** A fault that the page no longer has is as good as cured. */
export const valueInPage = (page: Scene, path: string[]): unknown =>
  fieldAt(page, path) ?? (path[0] === 'page' ? true : null);

/** Adds a change, or carries on an earlier one of the same field. One that is back where it began is dropped. */
export function withChange(changes: Map<string, PageChange>, change: PageChange): void {
  const known = changes.get(keyOf(change));
  const before = known && (known.status === 'applied' || known.status === 'refused') ? known.before : change.before;
  if (isClose(before, change.after)) changes.delete(keyOf(change));
  else changes.set(keyOf(change), { ...change, before });
}

/** Each change's status against the page's scene. The same array if none differs. */
export function reviewed(changes: PageChange[], page: Scene, load: number | undefined): PageChange[] {
  const now = changes.map((change): PageChange => {
    if (change.status === 'refused') return change;
    const holds = isClose(valueInPage(page, change.path), change.echo);
    const status = !holds ? 'lost' : change.load === load ? 'applied' : 'kept';
    return status === change.status ? change : { ...change, status, load: undefined };
  });
  return now.every((change, i) => change === changes[i]) ? changes : now;
}

export const withChangesAgain = (scene: Scene, changes: PageChange[]): Scene =>
  changes.reduce((edited, { path, after }) => withFieldAt(edited, path, after), scene);
