export function sameItems(a: readonly unknown[], b: readonly unknown[] | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** `sameItems` for numbers. Code that also sees lists of objects makes V8 box the numbers of the lists that it is given. */
export function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Shallow equality, for two objects with the same keys. */
export function sameFields<Value extends object>(a: Value, b: Value): boolean {
  for (const key in a) if (a[key] !== b[key]) return false;
  return true;
}

export function sameEntries<Key, Value>(a: ReadonlyMap<Key, Value>, b: ReadonlyMap<Key, Value>): boolean {
  return a.size === b.size && [...a].every(([key, value]) => b.get(key) === value);
}

/** For buffers of whole 32-bit words. */
export function sameBytes(a: ArrayBuffer, b: ArrayBuffer): boolean {
  if (a === b || a.byteLength !== b.byteLength) return a === b;
  const [first, second] = [new Uint32Array(a), new Uint32Array(b)];
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
