import { Overrides } from './overrides.ts';
import type { Argument, Step } from './protocol.ts';

/** Changes to the page, with the code that keeps them and the means to take them back. */
export class Edit extends Overrides {
  steps: Step[] = [];

  /** The last name in `path` is the property of `owner`. `code` is how the value is written, if not as itself. */
  assign(owner: object, path: string, value: unknown, code?: string): void {
    this.set(owner as Record<string, unknown>, path.slice(path.lastIndexOf('.') + 1), value);
    this.steps.push({ path, value: code ? { name: code } : (value as Argument) });
  }

  /** `path` names `change` in code, and `before` holds the arguments that put things back. */
  call(path: string, change: (...values: number[]) => void, args: number[], before: number[]): void {
    change(...args);
    this.onRestore(() => change(...before));
    this.steps.push({ path, args });
  }

  /** Runs `refresh` now, and again once `change` has been taken back. */
  refreshing(refresh: () => void, change: () => void): void {
    this.onRestore(refresh);
    change();
    refresh();
  }
}

/** By a field's path in a scene file. One that makes no step has refused the value. */
export type Editors = Record<string, (value: unknown) => unknown>;

/** For each name, an editor of a number or a flag that the engine keeps under that name. */
export function plainEditors(edit: Edit, owner: object, from: string, to: string, names: readonly string[]): Editors {
  const editor = (name: string) => (value: unknown) =>
    (typeof value === 'boolean' || Number.isFinite(value)) && edit.assign(owner, to + name, value);
  return Object.fromEntries(names.map((name) => [from + name, editor(name)]));
}

export const pick = (owner: object, names: readonly string[]): Record<string, unknown> =>
  Object.fromEntries(names.map((name) => [name, Reflect.get(owner, name)]));

export function isClose(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, i) => isClose(each, b[i]));
  return a === b || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= 1e-6 * Math.abs(a));
}

/**
 * Undo is a write of a field's earlier value, but many states of a page read as one value: no range reads as a long one,
 * and a light's aim leaves out its roll. So a write of the value that a field first had puts back the page's own state.
 */
export class EditHistory {
  private readonly byOwner = new WeakMap<object, Map<string, { first: unknown; edit: Edit }>>();

  /** `fields` is what `owner` reads as now. */
  write(owner: object, fields: object, path: string, value: unknown, editors: (edit: Edit) => Editors): Step[] | null {
    const entries = this.byOwner.get(owner) ?? new Map<string, { first: unknown; edit: Edit }>();
    const earlier = entries.get(path);
    const edit = earlier?.edit ?? new Edit();
    const now = path.split('.').reduce<unknown>((at, key) => (at as Record<string, unknown> | null)?.[key], fields);
    const known = editors(edit);
    edit.steps = [];
    if (Object.hasOwn(known, path)) known[path](value);
    if (earlier && isClose(earlier.first, value)) {
      edit.restore();
      entries.delete(path);
      return edit.steps;
    }
    if (edit.steps.length === 0) return null;
    if (!earlier && now !== undefined) this.byOwner.set(owner, entries.set(path, { first: now, edit }));
    return edit.steps;
  }
}
