import { computed, type ReadonlySignal } from '@preact/signals-core';
import { sameItems } from './equality.ts';

/**
 * Caches a function's last result. It runs again when an argument changes identity, or when a signal that it read,
 * such as a `Task`, changes. Give it a top-level function: that can reach nothing but its arguments, so no dependency
 * can be left out.
 */
export function cached<Inputs extends unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  let last: { inputs: Inputs; result: ReadonlySignal<Value> } | undefined;
  return (...inputs) => {
    if (!last || !sameItems(inputs, last.inputs)) last = { inputs, result: computed(() => compute(...inputs)) };
    return last.result.value;
  };
}

/** Returns a function that gives back its previous result while its argument equals it, so that equal values keep one identity. */
export function stable<Value>(equal: (a: Value, b: Value) => boolean): (value: Value) => Value {
  let last: { given: Value; kept: Value } | undefined;
  return (given) => {
    if (!last) last = { given, kept: given };
    else if (given !== last.given) last = { given, kept: equal(last.kept, given) ? last.kept : given };
    return last.kept;
  };
}
