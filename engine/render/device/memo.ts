/** Keeps one value until any of the objects that it was made from is another. */
export class Memo<Value> {
  private inputs: readonly unknown[] | undefined;
  private value: Value | undefined;

  get(inputs: readonly unknown[], make: () => Value): Value {
    if (!sameItems(inputs, this.inputs)) {
      this.value = make();
      this.inputs = inputs;
    }
    return this.value as Value;
  }
}

export function sameItems(a: readonly unknown[], b: readonly unknown[] | undefined): boolean {
  return a.length === b?.length && a.every((item, i) => item === b[i]);
}

/** Destroys and forgets the entries of a cache whose keys are no longer in use. */
export function prune<Key, Value>(
  cache: Map<Key, Value>,
  used: { has(key: Key): boolean },
  destroy?: (value: Value) => void,
): void {
  for (const [key, value] of cache) {
    if (used.has(key)) continue;
    destroy?.(value);
    cache.delete(key);
  }
}
