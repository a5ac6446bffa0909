import { type Renderer, StaleFrameError, traceTruth } from '../../../engine/index.ts';
import { useDocument } from '../../editor/document.ts';
import { onSceneSwitch } from '../../editor/sceneStore.ts';
import { stopMotion, useView } from '../../editor/view.ts';
import { getConditions, Measured } from '../../session/measured.ts';
import { isStill, readFrame } from '../../session/readFrame.ts';
import { useTruth } from './truth.ts';

/** Edits that follow each other this closely start no trace between them. */
const DEBOUNCE_MS = 150;

let controller = new AbortController();

export function startTracing(): void {
  controller.abort();
  controller = new AbortController();
  // While particles play, no frame lasts long enough to be traced.
  stopMotion();
  useTruth.setState({ error: null, traceWanted: false });
  const { signal } = controller;
  keepTracing(signal).catch((error: Error) => {
    if (signal.aborted) return;
    stopTracing();
    useTruth.setState({ error: error.message });
  });
}

export function stopTracing(): void {
  controller.abort();
  useTruth.setState({ status: 'off', traced: null });
}

export function chooseLight(lightId: string | undefined): void {
  useTruth.setState({ lightId });
  if (useTruth.getState().status !== 'off') startTracing();
}

async function keepTracing(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    useTruth.setState({ status: 'waiting' });
    const dragging = useDocument.getState().gesture || useView.getState().navigating;
    if (!dragging) await readFrame((renderer) => traceAndHold(renderer, signal), signal, isStill);
    await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
  }
}

/** Shows the truth of the latest frame, and resolves when that frame is replaced. */
async function traceAndHold(renderer: Renderer, signal: AbortSignal): Promise<void> {
  const { scene, plan, signal: frame } = renderer.drawnFrame();
  // While frames are paused, the drawn scene can be older than the open one.
  const conditions = { ...getConditions(), scene };
  const lightId = scene.lights.find(({ id, enabled }) => enabled && id === useTruth.getState().lightId)?.id;
  useTruth.setState({ status: 'tracing', progress: 0, lightId });
  try {
    const truth = await traceTruth(renderer, {
      lightId,
      signal,
      onProgress: (progress) => useTruth.setState({ progress }),
    });
    if (signal.aborted) return;
    useTruth.setState({ status: 'current', traced: new Measured({ truth, scene, limits: plan.limits }, conditions) });
  } catch (error) {
    if (!(error instanceof StaleFrameError)) throw error;
  }
  const ended = AbortSignal.any([signal, frame]);
  if (!ended.aborted) await new Promise((resolve) => ended.addEventListener('abort', resolve));
}

onSceneSwitch(stopTracing);
