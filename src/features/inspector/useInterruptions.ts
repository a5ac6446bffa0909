import { type RefObject, useCallback, useRef, useSyncExternalStore } from 'react';
import { shallow } from 'zustand/shallow';
import { afterHold } from '../../editor/hold.ts';
import { useSelection } from '../../editor/selection.ts';

const OPEN_PICKER = '[aria-haspopup][aria-expanded=true]';

/**
 * Counts the times that another item was selected while a field had the focus or its picker open.
 * As a `key`, it keeps what was being entered for one item from reaching the next.
 */
export function useInterruptions(form: RefObject<HTMLElement | null>): number {
  const count = useRef(0);
  // A state update could be rendered later than the selection, which is rendered at once or when a hold ends.
  const subscribe = useCallback(
    (changed: () => void) =>
      useSelection.subscribe(({ items }, before) => {
        if (shallow(items.at(-1), before.items.at(-1))) return;
        const inUse = form.current?.contains(document.activeElement) || form.current?.querySelector(OPEN_PICKER);
        if (!inUse) return;
        count.current++;
        afterHold(changed);
      }),
    [form],
  );
  return useSyncExternalStore(subscribe, () => count.current);
}
