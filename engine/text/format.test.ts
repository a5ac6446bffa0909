import { expect, test } from 'vitest';
import { formatLength } from './format.ts';

test.each([
  [4.2, 1, '4.2 m'],
  [4.2, 0.01, '4.2 cm'],
  [3000, 0.01, '30 m'],
  [25, 0.001, '2.5 cm'],
  [64, 0.0254, '64 units (1.63 m)'],
  [256, 1 / 128, '256 units (2 m)'],
])('%d units of %d m read as %s', (length, metresPerUnit, text) => {
  expect(formatLength(length, { metresPerUnit })).toBe(text);
});
