import { findLayer } from '../analysis/maps/layer.ts';
import { readDepths } from '../analysis/maps/texels.ts';

export const MAPS_ONLY = { width: 16, height: 16, mapsOnly: true };

/** The stored depths of every view of a scene's settled frame, and that frame's figures. */
export async function drawDepths(renderer, scene) {
  const { sources, stats } = await renderer.settle(scene, MAPS_ONLY);
  const depths = [];
  for (const id of sources.flatMap(({ lightId, views }) => views.map((_, layer) => ({ lightId, layer })))) {
    const layer = findLayer(renderer.drawnFrame(), id);
    depths.push(await readDepths(layer, { ...layer.view.viewport, x: 0, y: 0 }));
  }
  return { depths, stats };
}

/** How many texels differ between two results of `drawDepths`. */
export const differingTexels = (a, b) =>
  a.depths.reduce((sum, depths, view) => sum + depths.filter((depth, i) => depth !== b.depths[view][i]).length, 0);
