import { fieldKey } from './sceneFields.ts';
import type { Field, RestValue } from './schema.ts';

/** Works out a scene's next list of rest values, from its last and from the fields that are driven now. */
export class RestValues {
  /** In the order in which they were first driven. */
  readonly driven: RestValue[];
  /** The last list, and then the fields that are new. */
  readonly all: RestValue[];
  private readonly wasDriven: Uint8Array;
  private indices: Map<string, number> | undefined;
  /** Playing drives the fields in the last list's order, so it searches nothing. */
  private expected: number;

  /** Starts from a scene's list, or goes on from where another has got to. */
  constructor(from: readonly RestValue[] | RestValues = []) {
    const copies = from instanceof RestValues;
    this.all = (copies ? from.all : from).slice();
    this.driven = copies ? from.driven.slice() : [];
    this.wasDriven = copies ? from.wasDriven.slice() : new Uint8Array(from.length);
    this.expected = copies ? from.expected : 0;
  }

  /** Marks a field as driven, and returns its rest value: `present`, unless one is held. */
  drive(field: Field, present: number[]): number[] {
    const { all, wasDriven } = this;
    const { kind, target, property } = field;
    const next = this.expected < all.length ? all[this.expected] : undefined;
    const inOrder = next?.target === target && next.property === property && next.kind === kind;
    const index = inOrder ? this.expected : this.indexOf(field);
    this.expected = index + 1;
    if (index === all.length) {
      all.push({ kind, target, property, value: present });
      this.driven.push(all[index]);
    } else if (index < wasDriven.length && !wasDriven[index]) {
      wasDriven[index] = 1;
      this.driven.push(all[index]);
    }
    return all[index].value;
  }

  /** Those of the last list that nothing has driven so far. */
  released(): RestValue[] {
    const { all, wasDriven } = this;
    const found: RestValue[] = [];
    for (let at = wasDriven.indexOf(0); at >= 0; at = wasDriven.indexOf(0, at + 1)) found.push(all[at]);
    return found;
  }

  /** A new field is given the next index. */
  private indexOf(field: Field): number {
    this.indices ??= new Map(this.all.map((held, index) => [fieldKey(held), index]));
    const key = fieldKey(field);
    const index = this.indices.get(key) ?? this.all.length;
    this.indices.set(key, index);
    return index;
  }
}
