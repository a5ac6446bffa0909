import { expect, test } from 'vitest';
import { contactSheet, difference, thumbnail } from './pictures.ts';

const grey = (width, height, shade) => ({
  width,
  height,
  data: new Uint8Array(width * height * 4).map((_, i) => (i % 4 === 3 ? 255 : shade((i >> 2) % width))),
});

test('a thumbnail averages whole blocks', () => {
  const stripes = grey(640, 4, (x) => (x < 320 ? (x % 2) * 100 : 200));
  expect(thumbnail(stripes)).toEqual(grey(320, 2, (x) => (x < 160 ? 50 : 200)));
});

test('differences of opposite sign do not cancel', () => {
  const [flat, ramp] = [grey(2, 1, () => 10), grey(2, 1, (x) => x * 20)];
  expect(difference(flat, ramp)).toBe(10);
});

test('a missing picture keeps its place on the sheet', () => {
  const sheet = contactSheet([[undefined, grey(1, 1, () => 7)]]);
  expect([...sheet.data]).toEqual([...Array(20).fill(0), 7, 7, 7, 255]);
});
