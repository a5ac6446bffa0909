import { shallow } from 'zustand/shallow';

/** Stands for a value, or one axis of it, in which the selected things differ. */
export const MIXED = Symbol('mixed');
export const MIXED_LABEL = 'Mixed';

export type MaybeMixed<Value> = Value | typeof MIXED;

/** What a field shows: the value that all have, or `MIXED`. A vector is judged axis by axis. */
export function commonValue(value: unknown, others: readonly unknown[]): unknown {
  if (!Array.isArray(value)) return others.every((other) => other === value) ? value : MIXED;
  const axes = value.map((own, axis) => (others.every((other) => (other as unknown[])[axis] === own) ? own : MIXED));
  return shallow(axes, value) ? value : axes;
}

/** What the other things have under a key. Those that lack it are left out, since an edit leaves them alone too. */
export function valuesAt(others: readonly unknown[], key: string | number): unknown[] {
  const values: unknown[] = [];
  for (const other of others) {
    const value = (other as Record<string, unknown> | null)?.[key];
    if (value !== undefined) values.push(value);
  }
  return values;
}
