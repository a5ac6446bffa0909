import { useCallback, useSyncExternalStore } from 'react';
import { flushSync } from 'react-dom';
import type { StoreApi } from 'zustand';
import { subscribeAfterHold } from './hold.ts';
import { isMoving } from './view.ts';

/** The throttle's interval. Faster updates are unreadable, and slow down a drag. */
export const PACE_MS = 125;

/** Refreshing every panel at once would miss a frame, so the rest wait for the next after this much work. */
const SLICE_MS = 2;
const FRAME_MS = 16;

const waiting = new Set<() => void>();
let timer: ReturnType<typeof setTimeout> | undefined;

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  const listeners = [...waiting];
  waiting.clear();
  for (const listener of listeners) listener();
}

function flushInSlices(due: Iterator<() => void>): void {
  const started = performance.now();
  for (let next = due.next(); !next.done; next = due.next()) {
    if (waiting.delete(next.value)) flushSync(next.value);
    if (performance.now() - started < SLICE_MS) continue;
    timer = setTimeout(flushInSlices, FRAME_MS, due);
    return;
  }
  timer = undefined;
  if (waiting.size > 0) flushLater();
}

function flushLater(): void {
  timer ??= setTimeout(() => flushInSlices([...waiting].values()), PACE_MS);
}

/** Subscribes to a store. While the picture is in motion, all such listeners are throttled by one shared timer. */
export function subscribePaced(store: Pick<StoreApi<unknown>, 'subscribe'>, listener: () => void): () => void {
  const stop = subscribeAfterHold(store, () => {
    waiting.add(listener);
    if (isMoving()) flushLater();
    else flush();
  });
  return () => {
    stop();
    waiting.delete(listener);
  };
}

/** A throttled selector hook, for values that change with every frame. */
export function usePaced<State, Part>(store: StoreApi<State>, select: (state: State) => Part): Part {
  const subscribe = useCallback((listener: () => void) => subscribePaced(store, listener), [store]);
  return useSyncExternalStore(subscribe, () => select(store.getState()));
}
