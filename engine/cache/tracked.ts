import { type Signal, signal } from '@preact/signals-core';

/**
 * One object that stands for the latest of a series of records. A `cached` function that is given it runs again only
 * when a field that it read changes identity.
 */
export class Tracked<Fields extends object> {
  private readonly current = {} as Fields;
  private readonly signals = new Map<keyof Fields, Signal<{ held: unknown }>>();

  /** `mutated` names the fields that are the same objects as before, with other contents. */
  update(fields: Fields, ...mutated: (keyof Fields)[]): Fields {
    for (const key in fields) {
      const known = this.signals.get(key);
      if (!known) this.define(key, signal({ held: fields[key] }));
      else if (known.peek().held !== fields[key] || mutated.includes(key)) known.value = { held: fields[key] };
    }
    return this.current;
  }

  private define(key: keyof Fields, field: Signal<{ held: unknown }>): void {
    this.signals.set(key, field);
    Object.defineProperty(this.current, key, { enumerable: true, get: () => field.value.held });
  }
}
