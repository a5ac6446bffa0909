import { shallow } from 'zustand/shallow';
import { Renderer, type RenderOptions, type RgbaImage, requestGpu, type Variant } from '../../engine/index.ts';
import { onSceneSwitch } from '../editor/sceneStore.ts';
import { useView } from '../editor/view.ts';
import { decodeImage } from './decodeImage.ts';
import { drawableLimits } from './gpuSession.ts';
import { useReport } from './report.ts';

const SIZE_WITHOUT_VIEWPORT = { width: 960, height: 540 };

/** The options that draw what the viewport shows. */
export function stillOptions(): RenderOptions {
  const { width, height } = useReport.getState().drawn?.options ?? SIZE_WITHOUT_VIEWPORT;
  const { debugView: view, viewLightId, viewCamera, lookThrough, time } = useView.getState();
  return { width, height, view, viewLightId, viewCamera: viewCamera ?? undefined, lookThrough, time };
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
    const renderer = new Renderer(context, { decodeImage });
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

/** The last few pictures, so that a side which has not changed is not drawn again. */
let cache: { inputs: unknown[]; picture: RgbaImage }[] = [];
const MAX_CACHED = 4;
onSceneSwitch(() => {
  cache = [];
});

/** The settled picture of a scene under some limits. */
export async function drawStill(
  { scene, limits }: Variant,
  options: RenderOptions,
  signal?: AbortSignal,
): Promise<RgbaImage> {
  const { settings, camera, ...rest } = scene;
  const inputs = [...Object.values(rest), JSON.stringify([settings, camera, limits, options])];
  const known = cache.find((still) => shallow(still.inputs, inputs));
  const draw = async (renderer: Renderer): Promise<RgbaImage> => {
    await renderer.settle(scene, options);
    return renderer.readPicture();
  };
  const still = known ?? { inputs, picture: await withRenderer(limits, draw, signal) };
  cache = [still, ...cache.filter((other) => other !== still)].slice(0, MAX_CACHED);
  return still.picture;
}
