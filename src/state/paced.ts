import { useCallback, useSyncExternalStore } from 'react';
import type { StoreApi } from 'zustand';
import { isMoving } from './view.ts';

/** Figures that change faster than this cannot be read, and would cost every step of a drag. */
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

/** Passes a store's changes on at once, except while the picture is in motion: then all listeners share a slower beat. */
export function subscribePaced<State>(store: StoreApi<State>, listener: () => void): () => void {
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

/** Selects from a store at that pace. For what shows beside the picture, and changes with every frame. */
export function usePaced<State, Part>(store: StoreApi<State>, select: (state: State) => Part): Part {
  const subscribe = useCallback((listener: () => void) => subscribePaced(store, listener), [store]);
  return useSyncExternalStore(subscribe, () => select(store.getState()));
}
