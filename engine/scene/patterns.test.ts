import { expect, test } from 'vitest';
import { BUILTIN_IMAGES, builtinImage } from './patterns.ts';

const SIZE = 64;

function reader(name) {
  const { data } = builtinImage(`builtin:${name}`, SIZE);
  return (x, y) => [...data.subarray((y * SIZE + x) * 4, (y * SIZE + x + 1) * 4)];
}

test.each(BUILTIN_IMAGES)('%s has contrast, and only the lattice is see-through', (reference) => {
  const { width, height, data } = builtinImage(reference, 192);
  const values = (channel) => new Set(Array.from({ length: 192 * 192 }, (_, i) => data[i * 4 + channel]));
  const isCutOut = reference === 'builtin:lattice';
  const pattern = values(isCutOut ? 3 : 1);
  expect([width, height, data.length]).toEqual([192, 192, 192 * 192 * 4]);
  expect(Math.max(...pattern) - Math.min(...pattern)).toBeGreaterThan(60);
  expect(Math.min(...values(3))).toBe(isCutOut ? 0 : 255);
});

test('the window is four clear panes in a dark frame', () => {
  const at = reader('window');
  expect([at(20, 20), at(44, 20), at(20, 44), at(44, 44)]).toEqual(Array(4).fill([255, 255, 255, 255]));
  expect([at(32, 20), at(20, 32), at(2, 20), at(44, 62)]).toEqual(Array(4).fill([0, 0, 0, 255]));
});

test.each(['blinds', 'leaves', 'caustics', 'tiles', 'lattice'])('%s tiles without a seam', (name) => {
  const at = reader(name);
  const line = [...Array(SIZE).keys()];
  for (const pixel of [at, (y, x) => at(x, y)]) {
    const shade = (x, y) => pixel(x % SIZE, y).reduce((sum, value) => sum + value);
    const steps = line.map((x) => line.reduce((sum, y) => sum + Math.abs(shade(x, y) - shade(x + 1, y)), 0));
    expect(steps.pop()).toBeLessThanOrEqual(Math.max(...steps));
  }
});

test('an unknown name is no image', () => {
  for (const name of ['builtin:door', 'builtin:constructor', 'window']) expect(builtinImage(name, 4)).toBeUndefined();
});
