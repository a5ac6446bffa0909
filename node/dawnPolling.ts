const POLL_EVERY_MS = 1;

/** Of native functions with no name, only an addon's have a prototype; a promise's `resolve` has none. */
const isAddonCallback = (callback: () => void): boolean =>
  callback.name === '' && 'prototype' in callback && String(callback).endsWith('{ [native code] }');

/**
 * While any of its promises is pending, Dawn polls the device through the global `setImmediate` with no pause, which
 * keeps a core busy. A software adapter needs that core, so this puts Dawn's polls on a timer. Other callers are not affected.
 */
export function paceDawnPolling(): void {
  const { setTimeout } = globalThis;
  globalThis.setImmediate = new Proxy(setImmediate, {
    apply: (immediate, self, args: [() => void]) =>
      isAddonCallback(args[0]) ? setTimeout(args[0], POLL_EVERY_MS) : Reflect.apply(immediate, self, args),
  });
}
