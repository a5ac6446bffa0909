import { type ReactNode, useEffect, useRef, useState } from 'react';
import { FrameLoop } from '../session/frameLoop.ts';
import { useGpu } from '../session/gpu.ts';
import { useReport } from '../session/report.ts';
import type { Size } from '../session/resolution.ts';

/** The engine's canvas. */
export function Picture({ width, height }: Size): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const session = useGpu((state) => state.session);
  const [loop, setLoop] = useState<FrameLoop>();

  useEffect(() => {
    if (!session || !canvas.current) return;
    const started = new FrameLoop(session, canvas.current);
    setLoop(started);
    return () => started.stop();
  }, [session]);
  useEffect(() => loop?.resize({ width, height }), [loop, width, height]);

  // Set outside React, so that it is never a moment behind an edit.
  useEffect(
    () => useReport.subscribe(({ settled }) => canvas.current?.setAttribute('aria-busy', String(!settled))),
    [],
  );

  return <canvas ref={canvas} className="viewport-layer" role="img" aria-label="The rendered scene" aria-busy />;
}
