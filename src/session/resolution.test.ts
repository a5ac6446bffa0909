import { expect, test } from 'vitest';
import { DraftScale, pictureSize } from './resolution.ts';

const FULL = { width: 800, height: 400 };

/** Draws frames whose time is in proportion to their pixels, and returns their widths. */
function widths(scale, fullMs, frames = 12) {
  return Array.from({ length: frames }, () => {
    const { width } = scale.of(FULL);
    scale.record(fullMs * (width / FULL.width) ** 2);
    return width;
  });
}

test('a fast adapter keeps every pixel, even through a hitch', () => {
  const scale = new DraftScale(false);
  expect(new Set([...widths(scale, 16), ...widths(scale, 300, 1), ...widths(scale, 16)])).toEqual(new Set([800]));
});

test('a slow adapter drops to a size that it keeps up with and stays there, until the scene is light again', () => {
  const scale = new DraftScale(false);
  expect(new Set(widths(scale, 150).slice(2))).toEqual(new Set([400]));
  expect(widths(scale, 10).at(-1)).toBe(800);
});

test('a draft has whole pixels and the picture’s own shape', () => {
  const size = pictureSize({ width: 763.4, height: 391 }, 1.25);
  expect(size).toEqual({ width: 952, height: 488 });
  expect(new DraftScale(true).of(size)).toEqual({ width: 238, height: 122 });
});

test('an adapter is quick while either of its last two frames was', () => {
  const scale = new DraftScale(false);
  const after = (ms) => {
    scale.record(ms);
    return scale.quick;
  };
  expect([scale.quick, ...[10, 40, 40, 10].map(after)]).toEqual([false, true, true, false, true]);
});
