import { shallow } from 'zustand/shallow';
import {
  type CustomShader,
  type GpuContext,
  GpuUnavailableError,
  type PlanLimits,
  Renderer,
  requestGpu,
} from '../../engine/index.ts';
import { notify } from '../editor/notices.ts';
import { onSceneSwitch } from '../editor/sceneStore.ts';
import { useView } from '../editor/view.ts';
import { decodeImage } from './decodeImage.ts';
import { suspectShaders, watchShaders } from './deviceLoss.ts';
import { requestFrame, useGpu } from './gpu.ts';
import type { GpuFailure } from './gpuFailure.ts';
import { hlsl } from './hlsl/compiler.ts';
import { getLimits } from './plan.ts';
import { useReport } from './report.ts';
import { retireDevice } from './retireDevice.ts';
import { keepSpareDevice, takeSpareDevice } from './spareDevices.ts';

declare global {
  interface Window {
    /** A device with the adapter's own limits, which `earlyGpu.ts` has asked for. */
    earlyGpu?: Promise<GpuContext | undefined>;
  }
}

/** After this many losses in a row, the editor stops trying until it is asked to. */
const MAX_CONSECUTIVE_LOSSES = 4;
/** After this long without a loss, the count of consecutive losses resets. */
const STABLE_MS = 60_000;
/** A GPU that is being reset has no adapter for a moment. */
const RETRY_MS = [100, 1000, 3000];

/** Incremented when a session ends, so that its pending callbacks can tell that they are stale. */
let generation = 0;
let losses = 0;

/** Outlives each renderer, so that a shader with errors keeps drawing after a change of profile. */
const lastGoodShaders = new Map<string, CustomShader>();
onSceneSwitch(() => lastGoodShaders.clear());

/** Opens the first device, and from then on keeps one open that matches the profile. */
export function startGpu(): void {
  watchShaders();
  useView.subscribe(({ profile }, before) => {
    if (profile === before.profile) return;
    if (!shallow(drawableLimits(), useGpu.getState().session?.context.limits)) changeDevice();
  });
  void connect([0], window.earlyGpu);
  window.earlyGpu = undefined;
}

export function retryGpu(): void {
  losses = 0;
  void connect();
}

/** Ends the session, and shows why in place of the picture. */
export function failGpu(failure: GpuFailure): void {
  disconnect();
  useGpu.setState({ failure });
}

/** The profile's limits, clamped to the adapter's. Empty until an adapter has been found. */
export function drawableLimits(wanted = getLimits()): Partial<PlanLimits> {
  const { adapter } = useGpu.getState();
  if (!adapter) return {};
  return Object.fromEntries(
    Object.entries(wanted).map(([name, value]) => [name, Math.min(value, adapter.limits[name])]),
  );
}

/** The device that is left is kept with its pipelines, so that going back to its profile waits for no compiler. */
function changeDevice(): void {
  const spare = takeSpareDevice(drawableLimits());
  disconnect(keepSpareDevice);
  if (spare) open(spare);
  else void connect();
}

function disconnect(release = ({ device }: GpuContext): void => void retireDevice(device)): void {
  generation++;
  const { session } = useGpu.getState();
  useGpu.setState({ session: null });
  useReport.setState({ report: null, drawn: null, timing: null, settled: false });
  session?.renderer.destroy();
  if (session) release(session.context);
}

async function connect(delays = [0], early?: Window['earlyGpu']): Promise<void> {
  disconnect();
  const attempt = generation;
  try {
    if (delays[0] > 0) await new Promise((resolve) => setTimeout(resolve, delays[0]));
    const context = (await early) ?? (await requestGpu(navigator.gpu, drawableLimits()));
    if (attempt !== generation) return context.device.destroy();
    useGpu.setState({ adapter: context.adapter });
    if (shallow(drawableLimits(), context.limits)) return open(context);
    context.device.destroy();
    return connect();
  } catch (error) {
    if (attempt !== generation) return;
    const code = error instanceof GpuUnavailableError ? error.code : 'failed';
    // The browser has moved to a weaker adapter than the one on record.
    if (code === 'limit-too-high') useGpu.setState({ adapter: null });
    if (code === 'limit-too-high' || delays.length > 1) return connect(delays.slice(1));
    failGpu({ code, message: (error as Error).message });
  }
}

function open(context: GpuContext): void {
  const opened = { generation, at: performance.now() };
  const renderer = new Renderer(context, {
    decodeImage,
    lastGoodShaders,
    hlsl,
    onInvalidate: requestFrame,
    onTiming: (timing) => opened.generation === generation && useReport.setState({ timing }),
  });
  useGpu.setState({ session: { context, renderer }, failure: null });
  void context.device.lost.then(({ message }) => {
    if (opened.generation === generation) recover(message, performance.now() - opened.at);
  });
}

function recover(message: string, lastedMs: number): void {
  disconnect();
  const shaderDisabled = suspectShaders();
  losses = shaderDisabled || lastedMs > STABLE_MS ? 1 : losses + 1;
  if (losses >= MAX_CONSECUTIVE_LOSSES) {
    failGpu({ code: 'device-lost', message });
    return;
  }
  notify({
    tone: 'info',
    title: 'The GPU device was lost',
    detail: 'Starting a new one. Your scene and history are kept.',
  });
  void connect(RETRY_MS);
}
