import { type RefCallback, useCallback, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';

/** Rows beyond each edge, so that a quick scroll shows no gap. */
const OVERSCAN = 4;

interface RowWindow {
  scroller: RefCallback<HTMLElement>;
  /** The rows from `start` up to `end` belong in the page. */
  start: number;
  end: number;
  /** The React key of the row at `start`. Keys count up from it, so a jump reuses the rows' elements. */
  firstKey: number;
}

/**
 * Windows a list of equal rows, and scrolls to the row at `revealed` whenever `request` changes. TanStack Virtual
 * measures every row when their count changes, and learns of a jump only from its scroll event, so it would render twice.
 */
export function useRowWindow(count: number, rowHeight: number, revealed: number, request: number): RowWindow {
  const element = useRef<HTMLElement>(null);
  const [height, setHeight] = useState(0);
  const [scrolled, setScrolled] = useState(0);
  const [jump, setJump] = useState<{ request?: number; top?: number }>({});

  const top = Math.max(Math.min(scrolled, count * rowHeight - height), 0);
  if (request !== jump.request && height > 0) {
    const nearest = Math.min(Math.max(top, (revealed + 1) * rowHeight - height), revealed * rowHeight);
    const moves = nearest !== top;
    setJump({ request, top: moves ? nearest : undefined });
    setScrolled(moves ? nearest : top);
  } else if (top !== scrolled) setScrolled(top);
  useLayoutEffect(() => {
    if (jump.top !== undefined && element.current) element.current.scrollTop = jump.top;
  }, [jump]);
  const renderedTop = useRef(top);
  useLayoutEffect(() => {
    renderedTop.current = top;
  });

  const scroller = useCallback((node: HTMLElement) => {
    element.current = node;
    setScrolled(0);
    const observer = new ResizeObserver(([{ contentRect }]) => flushSync(() => setHeight(contentRect.height)));
    observer.observe(node);
    const follow = (): void => {
      if (node.scrollTop !== renderedTop.current) flushSync(() => setScrolled(node.scrollTop));
    };
    node.addEventListener('scroll', follow, { passive: true });
    return () => {
      element.current = null;
      observer.disconnect();
      node.removeEventListener('scroll', follow);
    };
  }, []);

  const start = Math.max(Math.floor(top / rowHeight) - OVERSCAN, 0);
  const end = Math.min(Math.ceil((top + height) / rowHeight) + OVERSCAN, count);
  const [keyed, setKeyed] = useState({ start, firstKey: 0 });
  const shift = start - keyed.start;
  if (shift !== 0) setKeyed({ start, firstKey: keyed.firstKey + (Math.abs(shift) < end - start ? shift : 0) });
  return { scroller, start, end, firstKey: keyed.firstKey };
}
