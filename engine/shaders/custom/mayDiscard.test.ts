import { expect, test } from 'vitest';
import { mayDiscard } from './mayDiscard.ts';

test.each([
  ['if (a < 0.5) { discard; }', true],
  ['// Holes\rclip (a - 0.5);', true],
  ['// discard;\n/* clip(a); */', false],
  ['float4 clip = discarded + softclip(a);', false],
])('%j may discard: %s', (source, expected) => {
  expect(mayDiscard(source)).toBe(expected);
});
