import { useSyncExternalStore } from 'react';

export type WindowSize = 'phone' | 'narrow' | 'wide';

/** In CSS pixels. The style sheets' media queries use the same widths. */
const MIN_WIDTH = { narrow: 640, wide: 980 };

export function getWindowSize(): WindowSize {
  if (innerWidth >= MIN_WIDTH.wide) return 'wide';
  return innerWidth >= MIN_WIDTH.narrow ? 'narrow' : 'phone';
}

function subscribe(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

export const useWindowSize = (): WindowSize => useSyncExternalStore(subscribe, getWindowSize);
