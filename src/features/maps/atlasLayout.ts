import type { Box } from '../../ui/useBox.ts';

/** In CSS pixels. The panel passes them on to its style sheet. */
export const SPACING = { tile: 2, source: 8, heading: 18 };

const MIN_HEIGHT = 80;
const MAX_HEIGHT = 720;

/** The shape that every texture's block of layers shares. */
export interface Blocks {
  height: number;
  /** For a texture of more than two layers. Fewer always make one row. */
  rows: number;
}

/** The height of one layer, and the width of the block. `aspect` is the texture's width over its height. */
export function tileGrid(layers: number, blocks: Blocks, aspect = 1): { side: number; width: number } {
  const rows = layers > 2 ? blocks.rows : 1;
  const side = Math.floor((blocks.height + SPACING.tile) / rows) - SPACING.tile;
  const columns = Math.max(Math.ceil(layers / rows), 1);
  return { side, width: columns * (Math.ceil(side * aspect) + SPACING.tile) - SPACING.tile };
}

function fits(layerCounts: readonly number[], aspects: readonly number[], blocks: Blocks, box: Box): boolean {
  let [lines, left] = [0, 0];
  for (const [index, layers] of layerCounts.entries()) {
    const { width } = tileGrid(layers, blocks, aspects[index]);
    if (width > box.width) return false;
    if (width > left) [lines, left] = [lines + 1, box.width];
    left -= width + SPACING.source;
  }
  return lines * (blocks.height + SPACING.heading + SPACING.source) - SPACING.source <= box.height;
}

/** The largest tiles for which the blocks fit, wrapping from row to row. If none do, the panel scrolls. */
export function fitBlocks(layerCounts: readonly number[], box: Box, aspects: readonly number[] = []): Blocks {
  for (let side = MAX_HEIGHT; side * 2 >= MIN_HEIGHT; side--) {
    const shapes = [2, 1].map((rows) => ({ height: side * rows, rows }));
    const found = shapes.find((blocks) => blocks.height >= MIN_HEIGHT && fits(layerCounts, aspects, blocks, box));
    if (found) return found;
  }
  return { height: MIN_HEIGHT, rows: 2 };
}
