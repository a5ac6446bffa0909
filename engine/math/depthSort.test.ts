import { expect, test } from 'vitest';
import { DepthSorter } from './depthSort.ts';

test('puts near boxes first, and keeps the order of equals and of those outside the view’s depth', () => {
  const depths = [40, 5, 500, 20, 5, -3, 300];
  const boxes = Float64Array.from(depths.flatMap((depth) => [-1, -1, 9 - depth, 1, 1, 11 - depth]));
  const items = Uint32Array.from(depths.keys());
  const view = { eye: [0, 0, 10], forward: [0, 0, -1], far: 100 };
  const sorter = new DepthSorter();
  sorter.nearestFirst(items, boxes, view);
  expect([...items]).toEqual([5, 1, 4, 3, 0, 2, 6]);
  // A shorter list sees nothing of the one before.
  const few = Uint32Array.of(0, 3, 4);
  sorter.nearestFirst(few, boxes, view);
  expect([...few]).toEqual([4, 3, 0]);
});
