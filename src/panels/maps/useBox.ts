import { type RefCallback, useCallback, useState } from 'react';

export interface Box {
  width: number;
  height: number;
}

/** An element's content box in whole CSS pixels; zero until it has been measured. */
export function useBox(): [RefCallback<HTMLElement>, Box] {
  const [box, setBox] = useState<Box>({ width: 0, height: 0 });
  const measure = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setBox({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [measure, box];
}
