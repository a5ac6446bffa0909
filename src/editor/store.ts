import { useSyncExternalStore } from 'react';
import { createStore, type StoreApi, type UseBoundStore } from 'zustand';
import { subscribeAfterHold } from './hold.ts';

/**
 * zustand's `create`, for a store that an edit or a frame changes. Its hook waits out a hold; `getState` and `subscribe` do not.
 * A component that renders during a hold for its own reasons gets from the hook the state that its parent's props were made from.
 */
export function create<State>(initial: () => State): UseBoundStore<StoreApi<State>> {
  const store = createStore<State>(initial);
  const shown = createStore<State>(store.getState);
  subscribeAfterHold(store, () => shown.setState(store.getState(), true));
  const useShown = (select = (state: State): unknown => state): unknown =>
    useSyncExternalStore(shown.subscribe, () => select(shown.getState()));
  return Object.assign(useShown, store) as UseBoundStore<StoreApi<State>>;
}
