import { type Renderer, StaleFrameError } from '../../engine/index.ts';
import { useView } from '../editor/view.ts';
import { useGpu } from './gpu.ts';
import { useReport } from './report.ts';

/** No frame is pending, so a readback of several steps can finish. */
export const isStill = (): boolean => useReport.getState().settled || useView.getState().paused;

/**
 * Runs `read` on the viewport's renderer as soon as `ready`, and again on a later frame if that one is replaced or its
 * device is lost first. It draws no frame itself. Resolves to undefined if `signal` aborts before there is a value.
 */
export async function readFrame<Value>(
  read: (renderer: Renderer) => Promise<Value>,
  signal: AbortSignal,
  ready = (): boolean => true,
): Promise<Value | undefined> {
  while (!signal.aborted) {
    const before = useReport.getState();
    const { session } = useGpu.getState();
    try {
      if (session && before.report && ready()) return await read(session.renderer);
    } catch (error) {
      // A lost device fails its readbacks with a DOMException.
      if (!(error instanceof StaleFrameError || error instanceof DOMException || signal.aborted)) throw error;
    }
    if (useReport.getState() === before && !signal.aborted) await nextChange(signal);
  }
}

function nextChange(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      for (const stop of stops) stop();
      signal.removeEventListener('abort', done);
      resolve();
    };
    const stops = [useReport.subscribe(done), useView.subscribe(done)];
    signal.addEventListener('abort', done);
  });
}
