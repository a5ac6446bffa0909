import type { Box } from './useBox.ts';

/** In CSS pixels. The panel passes them on to its style sheet. */
export const SPACING = { tile: 2, source: 8, heading: 18 };

const SMALLEST = 56;
const LARGEST = 512;

/** The largest side at which every source's row of layers fits, wrapped like words. At the smallest, the panel scrolls. */
export function tileSide(layerCounts: readonly number[], { width, height }: Box): number {
  const fits = (side: number): boolean => {
    let [rows, left] = [0, 0];
    for (const count of layerCounts) {
      const needed = count * (side + SPACING.tile) - SPACING.tile;
      if (needed > width) return false;
      if (needed > left) [rows, left] = [rows + 1, width];
      left -= needed + SPACING.source;
    }
    return rows * (side + SPACING.heading + SPACING.source) - SPACING.source <= height;
  };
  let side = LARGEST;
  while (side > SMALLEST && !fits(side)) side--;
  return side;
}
