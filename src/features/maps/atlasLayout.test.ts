import { expect, test } from 'vitest';
import { fitBlocks, tileGrid } from './atlasLayout.ts';

const side = (layers: number, width: number, height: number) =>
  tileGrid(layers, fitBlocks([layers], { width, height })).side;

test('cascades take one row or two, whichever makes them larger', () => {
  // Tiles are 2 pixels apart, under a heading of 18.
  expect(side(3, 3 * 150 + 2 * 2, 200)).toBe(150);
  expect(side(4, 400, 18 + 2 * 150)).toBe(149);
});
