import { expect, test } from 'vitest';
import { textureBytes } from './meter.ts';

test.each([
  [{ format: 'bgra8unorm', sampleCount: 4 }, 16 * 4 * 4],
  [{ format: 'rgba16float' }, 16 * 8],
  [{ format: 'rg11b10ufloat' }, 16 * 4],
  [{ format: 'depth32float', depthOrArrayLayers: 6 }, 16 * 4 * 6],
  [{ format: 'r8unorm', mipLevelCount: 3 }, 16 + 4 + 1],
])('a 4×4 texture of %o has %i bytes', (texture, bytes) => {
  const plain = { width: 4, height: 4, depthOrArrayLayers: 1, mipLevelCount: 1, sampleCount: 1 };
  expect(textureBytes({ ...plain, ...texture })).toBe(bytes);
});
