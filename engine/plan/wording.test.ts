import { expect, test } from 'vitest';
import { formatBytes, listNames } from './wording.ts';

test('bytes are given in binary units', () => {
  const sizes = [0, 1023, 1024, 256 * 256 * 4, 6 * 256 * 256 * 4, 1e7, 2 ** 29];
  expect(sizes.map(formatBytes)).toEqual(['0 MiB', '1023 B', '1 KiB', '256 KiB', '1.5 MiB', '9.54 MiB', '512 MiB']);
});

test('a long list of names is cut, but never to say "1 more"', () => {
  const lists = ['A', 'AB', 'ABC', 'ABCD'].map((names) => listNames([...names], 2));
  expect(lists).toEqual(['A', 'A and B', 'A, B and C', 'A, B and 2 more']);
});
