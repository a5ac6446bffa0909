import { depthToMetres, frustumPoint } from '../../math/frustum.ts';
import type { Rect } from '../../math/rect.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { readBuffer } from '../../render/device/readback.ts';
import type { Renderer } from '../../render/renderer.ts';
import { InputError } from '../../scene/inputError.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { type Named, named, readSurfaces, surfaceView } from '../sightings.ts';
import { findLayer, type HeldLayer, LayerWork, type MapLayerId, measurePipeline } from './layer.ts';

export interface MapTexel {
  /** From the layer's top left. */
  x: number;
  y: number;
  /** As stored: 0 at the near plane, and 1 at the far one or where nothing was drawn. */
  depth: number;
  /** The same along the layer's axis, and as a point of the world. */
  metres: number;
  position: Vec3;
  caster: Named | null;
}

/** WebGPU copies only whole depth layers, so a shader reads the part that is wanted. */
export async function readDepths(layer: HeldLayer, { x, y, width, height }: Rect): Promise<Float32Array> {
  const pipeline = await measurePipeline(layer.drawn.gpu, 'copyDepths');
  const work = new LayerWork(layer, width * height * Float32Array.BYTES_PER_ELEMENT);
  work.compute(pipeline, [width, height], [x, y]);
  return new Float32Array(await work.submit(readBuffer));
}

/** Row by row. A map holds no ids, so the casters are found by drawing them again over these texels alone. */
export async function readTexels(layer: HeldLayer, rect: Rect): Promise<MapTexel[]> {
  const { drawn, view } = layer;
  const { width, height } = view.viewport;
  const [depths, { sightings }] = await Promise.all([
    readDepths(layer, rect),
    drawn.surfaceDrawer('surface', rulesOf(drawn.scene).casting(drawn.scene, layer.light)).then((draw) =>
      readSurfaces(
        drawn,
        draw({
          view: surfaceView(drawn, { ...view, near: view.casterNear ?? view.near }, width, height),
          rect,
          castersOnly: true,
        }),
      ),
    ),
  ]);
  const fromCentre = (texel: number, side: number): number => ((texel + 0.5) / side) * 2 - 1;
  return sightings.map((sighting, i) => {
    const [x, y, depth] = [rect.x + (i % rect.width), rect.y + Math.floor(i / rect.width), depths[i]];
    const metres = depthToMetres(view, depth);
    const position = frustumPoint(view, fromCentre(x, width), -fromCentre(y, height), metres);
    return { x, y, depth, metres, position, caster: sighting && depth < 1 ? named(sighting.entity) : null };
  });
}

/** One texel of a layer of the latest frame. */
export async function readMapTexel(
  renderer: Renderer,
  id: MapLayerId,
  { x, y }: { x: number; y: number },
): Promise<MapTexel> {
  const layer = findLayer(renderer.drawnFrame(), id);
  const { width, height } = layer.view.viewport;
  if (![x, y].every((value) => Number.isInteger(value) && value >= 0) || x >= width || y >= height) {
    const last = width === height ? width - 1 : `${width - 1}, ${height - 1}`;
    throw new InputError(`There is no texel ${x}, ${y}: this map’s run from 0 to ${last}.`);
  }
  return (await readTexels(layer, { x, y, width: 1, height: 1 }))[0];
}
