import { depthToMetres } from '../../math/frustum.ts';
import type { Vec2 } from '../../math/vectors.ts';
import { readBuffer } from '../../render/device/readback.ts';
import type { Renderer } from '../../render/renderer.ts';
import { findLayer, LayerWork, type MapLayerId, measurePipeline } from './layer.ts';
import { SUMMARY, SUMMARY_BYTES } from './shaders.ts';

export interface MapMeasures {
  /** The share of the texels that hold a caster, from 0 to 1. */
  used: number;
  /** The nearest and farthest of them, in metres along the layer's axis. Null if there are none. */
  range: Vec2 | null;
  /** How many fall in each of the equal steps across that range. */
  histogram: number[];
}

/** Counts every texel of a layer of the latest frame. */
export async function measureMap(renderer: Renderer, id: MapLayerId): Promise<MapMeasures> {
  const layer = findLayer(renderer.drawnFrame(), id);
  const { gpu } = layer.drawn;
  const { width, height } = layer.view.viewport;
  const pipelines = await Promise.all([measurePipeline(gpu, 'findRange'), measurePipeline(gpu, 'fillBins')]);
  const work = new LayerWork(layer, SUMMARY_BYTES);
  for (const pipeline of pipelines) work.compute(pipeline, [width, height]);
  const words = new Uint32Array(await work.submit(readBuffer));

  const depths = new Float32Array(Uint32Array.of(~words[SUMMARY.nearest], words[SUMMARY.farthest]).buffer);
  const used = words[SUMMARY.used] / (width * height);
  const range = [...depths].map((depth) => depthToMetres(layer.view, depth)) as Vec2;
  return { used, range: used > 0 ? range : null, histogram: [...words.subarray(SUMMARY.bins)] };
}
