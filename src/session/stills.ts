import { shallow } from 'zustand/shallow';
import {
  percentOf,
  Renderer,
  type RenderOptions,
  type RgbaImage,
  requestGpu,
  traceTruth,
  type Variant,
} from '../../engine/index.ts';
import { onSceneSwitch } from '../editor/sceneStore.ts';
import { useView } from '../editor/view.ts';
import { decodeImage } from './decodeImage.ts';
import { useGpu } from './gpu.ts';
import { drawableLimits } from './gpuSession.ts';
import { hlsl } from './hlsl/compiler.ts';
import { useReport } from './report.ts';
import type { Size } from './resolution.ts';

const SIZE_WITHOUT_VIEWPORT = { width: 960, height: 540 };

/** The options that draw what the viewport shows. */
export function stillOptions(): RenderOptions {
  const { width, height } = useReport.getState().drawn?.options ?? SIZE_WITHOUT_VIEWPORT;
  const { debugView: view, viewLightId, viewCamera, lookThrough, time } = useView.getState();
  return { width, height, view, viewLightId, viewCamera: viewCamera ?? undefined, lookThrough, time };
}

/** Auto-tune traces many pictures, so each is at most this many pixels wide. */
const MAX_TUNING_WIDTH = { hardware: 1280, software: 320 };

/** The size of picture that auto-tune judges: the viewport's shape, and no larger. */
export function tuningSize(): Size {
  const { width, height } = stillOptions();
  const scale = Math.min(MAX_TUNING_WIDTH[useGpu.getState().adapter?.software ? 'software' : 'hardware'] / width, 1);
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

let queue: Promise<unknown> = Promise.resolve();

/**
 * Runs `work` with a renderer on a new device, with `limits` clamped to the adapter's, and destroys both
 * afterwards. One runs at a time, and a job whose `signal` is aborted while it waits never starts.
 */
export function withRenderer<Result>(
  limits: Variant['limits'],
  work: (renderer: Renderer) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const result = queue.then(async () => {
    signal?.throwIfAborted();
    const context = await requestGpu(navigator.gpu, { ...limits, ...drawableLimits(limits) });
    const renderer = new Renderer(context, { decodeImage, hlsl });
    try {
      const lost = context.device.lost.then(() => Promise.reject(new Error('The GPU device was lost.')));
      return await Promise.race([work(renderer), lost]);
    } finally {
      renderer.destroy();
      context.device.destroy();
    }
  });
  queue = result.catch(() => {});
  return result;
}

export interface Still {
  picture: RgbaImage;
  /** The percentage of the tested pixels that the sources' maps get wrong, if it was asked for. Null if none was tested. */
  wrong?: number | null;
}

/** The last few stills, so that a side which has not changed is not drawn again. */
let cache: { inputs: unknown[]; still: Still }[] = [];
const MAX_CACHED = 4;
onSceneSwitch(() => {
  cache = [];
});

/** The settled picture of a scene under some limits. With `trace`, its shadows are also compared with the truth. */
export async function drawStill(
  { scene, limits }: Variant,
  options: RenderOptions,
  { signal, trace = false }: { signal?: AbortSignal; trace?: boolean } = {},
): Promise<Still> {
  const { settings, camera, ...rest } = scene;
  const inputs = [...Object.values(rest), JSON.stringify([settings, camera, limits, options, trace])];
  const draw = async (renderer: Renderer): Promise<Still> => {
    await renderer.settle(scene, options);
    const picture = await renderer.readPicture();
    if (!trace) return { picture };
    const truth = await traceTruth(renderer, { signal });
    return { picture, wrong: truth.tested > 0 ? percentOf(truth.wrong, truth) : null };
  };
  const known = cache.find((entry) => shallow(entry.inputs, inputs));
  const entry = known ?? { inputs, still: await withRenderer(limits, draw, signal) };
  cache = [entry, ...cache.filter((other) => other !== entry)].slice(0, MAX_CACHED);
  return entry.still;
}
