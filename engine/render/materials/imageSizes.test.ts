import { expect, test } from 'vitest';
import { affordableSide, halvedToFit } from './imageSizes.ts';

const squares = (count, side) => Array(count).fill({ width: side, height: side });

// With its mip levels, a 2048² image takes 21⅓ MiB, so 48 of them make 1 GiB.
test.each([
  [40, 2048, 8192],
  [49, 2048, 1024],
  [400, 2048, 512],
  [1, 16_384, 8192],
  [4, 16_384, 4096],
])('%i images of %i² may keep %i texels a side', (count, side, kept) => {
  expect(affordableSide(squares(count, side), 8192)).toBe(kept);
});

test('halving keeps the shape, and leaves a small image alone', () => {
  expect(halvedToFit({ width: 3000, height: 1000 }, 1024)).toEqual({ width: 750, height: 250 });
  expect(halvedToFit({ width: 16_384, height: 1 }, 8192)).toEqual({ width: 8192, height: 1 });
  expect(halvedToFit({ width: 1024, height: 7 }, 1024)).toEqual({ width: 1024, height: 7 });
});
