import type { Frustum } from '../../../math/frustum.ts';
import { scaled } from '../../../math/vectors.ts';

/**
 * The same frustum upside down, so that its map's rows run upward as they do in WebGL. Its `Casting` must set
 * `rowsUpward`. A rasteriser gives a texel whose centre lies on a level edge to the triangle in the later rows, so
 * without this, some shadows would be a whole texel out along such an edge.
 */
export function withGlRows<View extends Frustum>(view: View): View {
  const [x, y] = view.centre ?? [0, 0];
  return { ...view, up: scaled(view.up, -1), centre: [x, -y] };
}
