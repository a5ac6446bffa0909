import { type RefCallback, useCallback, useState } from 'react';

export interface Box {
  width: number;
  height: number;
}

/** An element's size in whole CSS pixels, known before its first paint. */
export function useBox(): [RefCallback<HTMLElement>, Box] {
  const [box, setBox] = useState<Box>({ width: 0, height: 0 });
  const measure = useCallback((element: HTMLElement) => {
    const update = (): void => {
      const { width, height } = element.getBoundingClientRect();
      setBox({ width: Math.floor(width), height: Math.floor(height) });
    };
    update();
    const observer = new ResizeObserver(update);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [measure, box];
}
