import { encode } from 'fast-png';
import { depthToMetres } from '../../math/frustum.ts';
import type { Vec2 } from '../../math/vectors.ts';
import { clamp } from '../../math/vectors.ts';
import type { Renderer } from '../../render/renderer.ts';
import { MIB } from '../../shadows/plan.ts';
import { findLayer, type MapLayerId } from './layer.ts';
import { readDepths } from './texels.ts';

/** An export reads a layer in strips of this size, whatever the layer's own. */
const STRIP_BYTES = 4 * MIB;
const WHITE = 0xffff;

/** The most that an export holds on the GPU: a strip, and the buffer that it is read back through. */
export const mapExportBytes = (width: number, height = width): number => 2 * Math.min(STRIP_BYTES, width * height * 4);

/**
 * A layer of the latest frame as a 16-bit grey PNG, a pixel for each texel. Grey is linear in metres, from 65535 at the
 * near end of `range` to 1 at the far one, and 0 is an empty texel. The PNG's text records the range.
 */
export async function exportMapPng(renderer: Renderer, id: MapLayerId, [near, far]: Vec2): Promise<Uint8Array> {
  const layer = findLayer(renderer.drawnFrame(), id);
  const { width, height } = layer.view.viewport;
  const data = new Uint16Array(width * height);
  const rows = Math.floor(STRIP_BYTES / 4 / width);
  for (let y = 0; y < height; y += rows) {
    const depths = await readDepths(layer, { x: 0, y, width, height: Math.min(rows, height - y) });
    for (let i = 0; i < depths.length; i++) {
      if (depths[i] === 1) continue;
      const place = far > near ? clamp((depthToMetres(layer.view, depths[i]) - near) / (far - near), 0, 1) : 0;
      data[y * width + i] = Math.round(WHITE - place * (WHITE - 1));
    }
  }
  const text = { Description: `Shadow map depth. ${WHITE} is ${near} m, 1 is ${far} m, and 0 is empty.` };
  return encode({ width, height, data, depth: 16, channels: 1, text });
}
