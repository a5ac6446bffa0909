const MAX_PAUSE_MS = 10;
/** A long wait is polled more rarely: each pause is this share of the wait so far. */
const PAUSE_SHARE = 0.02;

/** Of native functions with no name, only an addon's have a prototype; a promise's `resolve` has none. */
const isAddonCallback = (callback: () => void): boolean =>
  callback.name === '' && 'prototype' in callback && String(callback).endsWith('{ [native code] }');

/**
 * While any of its promises is pending, Dawn polls the device through the global `setImmediate` with no pause, which
 * keeps a core busy. A software adapter needs that core, so this puts Dawn's polls on a timer. Other callers are not affected.
 */
export function paceDawnPolling(): void {
  const { setTimeout } = globalThis;
  // A poll that finds work unfinished asks for the next one before it returns. Outside a poll, this is zero.
  let waitedMs = 0;
  function schedule(poll: () => void): NodeJS.Timeout {
    const pause = Math.min(Math.ceil(waitedMs * PAUSE_SHARE) || 1, MAX_PAUSE_MS);
    const waitedThen = waitedMs + pause;
    return setTimeout(() => {
      waitedMs = waitedThen;
      poll();
      waitedMs = 0;
    }, pause);
  }
  globalThis.setImmediate = new Proxy(setImmediate, {
    apply: (immediate, self, args: [() => void]) =>
      isAddonCallback(args[0]) ? schedule(args[0]) : Reflect.apply(immediate, self, args),
  });
}
