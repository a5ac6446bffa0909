import { expect, test } from 'vitest';
import { shadowPlanes } from './fogDamage.ts';

const BOX = { min: [-1, 4, -1], max: [1, 5, 1] };
const holds = (planes) => (point) =>
  planes.every(({ normal, offset }) => normal.reduce((sum, n, axis) => sum + n * point[axis], offset) >= 0);

test('under a sun overhead, the volume is the box’s own column, from its top down', () => {
  const inside = holds(shadowPlanes(BOX, { perspective: false, eye: [7, 90, 7], forward: [0, -1, 0] }));
  expect([inside([0.99, -100, -0.99]), inside([0, 4.99, 0])]).toEqual([true, true]);
  expect([inside([1.01, 0, 0]), inside([0, 0, -1.01]), inside([0, 5.01, 0])]).toEqual([false, false, false]);
});

test('under a lamp 5 m above the box, the volume is twice as wide 5 m below its top', () => {
  const inside = holds(shadowPlanes(BOX, { perspective: true, eye: [0, 10, 0], forward: [1, 0, 0] }));
  expect([inside([1.99, 0, -1.99]), inside([0, 4.99, 0])]).toEqual([true, true]);
  expect([inside([2.01, 0, 0]), inside([0, 0, -2.01]), inside([0, 5.01, 0])]).toEqual([false, false, false]);
});

test('a lamp in the box has no such volume', () => {
  expect(shadowPlanes(BOX, { perspective: true, eye: [0.5, 4.5, 0], forward: [1, 0, 0] })).toBeNull();
  expect(shadowPlanes(BOX, { perspective: true, eye: [0, 4.5, 0], forward: [1, 0, 0] })).toBeNull();
});
