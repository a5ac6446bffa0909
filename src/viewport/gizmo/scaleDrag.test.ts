import { Vector2 } from 'three';
import { expect, test } from 'vitest';
import { stretchAt } from './scaleDrag.ts';

const dragged = (axes, from, [dx, dy], snap = null) =>
  stretchAt(
    { axes, grabbed: new Vector2(from, 0), outward: new Vector2(1, 0) },
    new Vector2(from + dx, dy),
    snap,
  ).toArray();

test('the centre handle doubles or halves in 100 pixels, wherever it was grabbed', () => {
  for (const from of [0, 0.07, -3]) {
    expect(dragged('XYZ', from, [0, 100])).toEqual([2, 2, 2]);
    expect(dragged('XYZ', from, [-100, 0])[0]).toBeCloseTo(0.5);
    expect(dragged('XYZ', from, [12, 0])[0]).toBeLessThan(1.1);
  }
});

test('an axis or a plane keeps the grabbed point under the pointer, and leaves the other axes', () => {
  expect(dragged('Y', 50, [50, 30])).toEqual([1, 2, 1]);
  expect(dragged('XZ', 50, [-25, 0])).toEqual([0.5, 1, 0.5]);
  expect(dragged('X', 50, [22, 0], 0.25)).toEqual([1.5, 1, 1]);
});

test('no handle leaps near the pivot, or turns a thing inside out past it', () => {
  for (const axes of ['X', 'XY', 'XYZ']) {
    expect(dragged(axes, 1, [12, 0])[0]).toBeLessThan(1.5);
    expect(dragged(axes, 1, [-500, 0])[0]).toBeGreaterThan(0);
    expect(dragged(axes, 1, [-500, 0], 0.25)[0]).toBe(0.25);
  }
});
