import type { Box } from '../../ui/useBox.ts';

/** In CSS pixels. The panel passes them on to its style sheet. */
export const SPACING = { tile: 2, source: 8, heading: 18 };

const LOWEST = 80;
const HIGHEST = 720;

/** The shape that every source's block of tiles shares. */
export interface Blocks {
  height: number;
  /** For a source of more than two layers. Fewer always make one row. */
  rows: number;
}

export function tileGrid(layers: number, blocks: Blocks): { side: number; width: number } {
  const rows = layers > 2 ? blocks.rows : 1;
  const pitch = Math.floor((blocks.height + SPACING.tile) / rows);
  return { side: pitch - SPACING.tile, width: Math.max(Math.ceil(layers / rows), 1) * pitch - SPACING.tile };
}

function fits(layerCounts: readonly number[], blocks: Blocks, box: Box): boolean {
  let [lines, left] = [0, 0];
  for (const layers of layerCounts) {
    const { width } = tileGrid(layers, blocks);
    if (width > box.width) return false;
    if (width > left) [lines, left] = [lines + 1, box.width];
    left -= width + SPACING.source;
  }
  return lines * (blocks.height + SPACING.heading + SPACING.source) - SPACING.source <= box.height;
}

/** The largest tiles for which the blocks fit, wrapping from row to row. If none do, the panel scrolls. */
export function fitBlocks(layerCounts: readonly number[], box: Box): Blocks {
  for (let side = HIGHEST; side * 2 >= LOWEST; side--) {
    const shapes = [2, 1].map((rows) => ({ height: side * rows, rows }));
    const found = shapes.find((blocks) => blocks.height >= LOWEST && fits(layerCounts, blocks, box));
    if (found) return found;
  }
  return { height: LOWEST, rows: 2 };
}
