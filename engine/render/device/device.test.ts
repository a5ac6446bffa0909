import { expect, test, vi } from 'vitest';
import { requestGpu } from './device.ts';

const adapter = {
  ...{ info: { vendor: 'Maker' }, features: new Set() },
  limits: { maxSampledTexturesPerShaderStage: 16, maxTextureDimension2D: 8192 },
  requestDevice: async () => ({}),
};

test('asks twice for an adapter before it says that there is none', async () => {
  const late = vi.fn().mockResolvedValueOnce(null).mockResolvedValue(adapter);
  expect((await requestGpu({ requestAdapter: late })).adapter.vendor).toBe('Maker');
  await expect(requestGpu({ requestAdapter: async () => null })).rejects.toMatchObject({ code: 'no-adapter' });
});
