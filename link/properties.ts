import type { Argument, Step } from './protocol.ts';

/** Sets one property in the page, and returns the code that does the same; or null if it cannot be set. */
export type Setter<Owner> = (owner: Owner, value: unknown) => Step[] | null;

/** The known properties of one kind of object, by their path in a scene file. */
export type Setters<Owner> = Record<string, Setter<Owner>>;

export function setKnown<Owner>(
  setters: Setters<Owner>,
  owner: Owner,
  property: string,
  value: unknown,
): Step[] | null {
  return Object.hasOwn(setters, property) ? setters[property](owner, value) : null;
}

/** The first name in a path stands for `root`, and is `this` for the subject of a write. */
function resolve(root: object, path: string): [owner: Record<string, unknown>, key: string] {
  const [, ...names] = path.split('.');
  const key = names.pop() as string;
  return [names.reduce((owner, name) => owner[name] as typeof owner, root as Record<string, unknown>), key];
}

/** `name` is how the value is written in code, if it is one of the engine's constants. */
export function assign(root: object, path: string, value: unknown, name?: string): Step {
  const [owner, key] = resolve(root, path);
  owner[key] = value;
  return { path, value: name ? { name } : (value as Argument) };
}

export function call(root: object, path: string, ...args: number[]): Step {
  const [owner, key] = resolve(root, path);
  (owner[key] as (...values: number[]) => void)(...args);
  return { path, args };
}

/** A setter for a number or a flag that the engine keeps as it is. */
export const plain =
  (path: string): Setter<object> =>
  (owner, value) =>
    typeof value === 'boolean' || Number.isFinite(value) ? [assign(owner, path, value)] : null;
