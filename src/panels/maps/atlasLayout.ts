import type { Box } from './useBox.ts';

/** In CSS pixels. The panel passes them on to its style sheet. */
export const SPACING = { tile: 2, source: 8, heading: 18 };

const LOWEST = 80;
const HIGHEST = 720;

/** A source's tiles in a block of this height: one or two in a row, and more in two rows. */
export function tileGrid(layers: number, height: number): { side: number; width: number } {
  const rows = layers > 2 ? 2 : 1;
  const pitch = Math.floor((height + SPACING.tile) / rows);
  return { side: pitch - SPACING.tile, width: Math.max(Math.ceil(layers / rows), 1) * pitch - SPACING.tile };
}

/** The greatest height at which every source's block fits, wrapped like words. At the lowest, the panel scrolls. */
export function blockHeight(layerCounts: readonly number[], box: Box): number {
  const fits = (height: number): boolean => {
    let [rows, left] = [0, 0];
    for (const layers of layerCounts) {
      const { width } = tileGrid(layers, height);
      if (width > box.width) return false;
      if (width > left) [rows, left] = [rows + 1, box.width];
      left -= width + SPACING.source;
    }
    return rows * (height + SPACING.heading + SPACING.source) - SPACING.source <= box.height;
  };
  let height = HIGHEST;
  while (height > LOWEST && !fits(height)) height--;
  return height;
}
