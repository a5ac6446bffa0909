import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { assetReference } from './assets.ts';

test('a reference is the first half of the bytes’ SHA-256', () => {
  const bytes = Uint8Array.of(9, 1, 2, 3, 9).subarray(1, 4);
  expect(assetReference(bytes)).toBe(`asset:${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}`);
});
