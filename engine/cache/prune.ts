/** Deletes the entries of a cache whose keys are no longer in use, and passes each value to `destroy`. */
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
