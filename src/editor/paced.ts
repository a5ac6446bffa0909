import { useCallback, useSyncExternalStore } from 'react';
import type { StoreApi } from 'zustand';
import { isMoving } from './view.ts';

/** The throttle's interval. Faster updates are unreadable, and slow down a drag. */
export const PACE_MS = 125;

const waiting = new Set<() => void>();
let timer: ReturnType<typeof setTimeout> | undefined;

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  const listeners = [...waiting];
  waiting.clear();
  for (const listener of listeners) listener();
}

/** Subscribes to a store. While the picture is in motion, all such listeners are throttled by one shared timer. */
export function subscribePaced(store: Pick<StoreApi<unknown>, 'subscribe'>, listener: () => void): () => void {
  const stop = store.subscribe(() => {
    waiting.add(listener);
    if (isMoving()) timer ??= setTimeout(flush, PACE_MS);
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
