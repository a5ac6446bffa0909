import type { Vec2 } from '../../math/vectors.ts';
import { compiled } from '../../render/device/pipelines.ts';
import { drawScreen, screenPipeline } from '../../render/device/screenPass.ts';
import { sharedSubmit } from '../../render/device/sharedSubmit.ts';
import type { RenderTarget } from '../../render/options.ts';
import type { Renderer } from '../../render/renderer.ts';
import { findLayer, LayerWork, type MapLayerId, measurePipeline } from './layer.ts';
import { DISPLAY_WGSL, SUMMARY_BYTES } from './shaders.ts';

export interface MapDisplay {
  /** The texel at the target's top left. Beyond the layer, the target is left transparent. */
  corner: Vec2;
  texelsPerPixel: number;
  /** The metres drawn lightest and darkest. Without them, the range fits a sample of the layer's texels. */
  range?: Vec2;
  /** Shades slopes and outlines steps in depth. */
  relief: boolean;
}

/** A fitted range comes from this many samples a side, which keeps it cheap enough for every frame of a drag. */
const RANGE_SAMPLES = 128;

/** Draws a layer of the latest frame straight from its depth array, with no copy and no readback. */
export async function drawMap(
  renderer: Renderer,
  id: MapLayerId,
  target: RenderTarget,
  { corner, texelsPerPixel, range, relief }: MapDisplay,
): Promise<void> {
  const layer = findLayer(renderer.drawnFrame(), id);
  const { gpu } = layer.drawn;
  const { pipelines, tasks } = gpu;
  const module = pipelines.module('map display', () => DISPLAY_WGSL);
  const describe = (): GPURenderPipelineDescriptor => screenPipeline(module, 'displayMain', target.format);
  const [findRange, display] = await tasks.optional(() =>
    Promise.all([measurePipeline(gpu, 'findRange'), compiled(pipelines.render(`map ${target.format}`, describe))]),
  );

  const stride = Math.max(layer.view.viewport.width, layer.view.viewport.height) / RANGE_SAMPLES;
  const parameters = { corner, stride: texelsPerPixel, range: range ?? [0, 0], fitRange: !range, relief };
  const submitted = await sharedSubmit(gpu.device, (encoder) => {
    const work = new LayerWork(layer, SUMMARY_BYTES, encoder);
    if (!range) work.compute(findRange, [RANGE_SAMPLES, RANGE_SAMPLES], [stride / 2, stride / 2], stride);
    drawScreen(encoder, target.view(), display, work.bindGroup(display, parameters));
    return work;
  });
  submitted.free();
}
