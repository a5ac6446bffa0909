import { expect, test, vi } from 'vitest';
import { keepSpareDevice, takeSpareDevice } from './spareDevices.ts';

const limits = (textures) => ({ maxSampledTexturesPerShaderStage: textures, maxTextureDimension2D: 8192 });
function context(textures) {
  let lose = () => {};
  const lost = new Promise((resolve) => {
    lose = resolve;
  });
  return { limits: limits(textures), device: { lost, destroy: vi.fn(lose) } };
}

test('a spare device is given back once, and only for its own limits', () => {
  const kept = context(16);
  keepSpareDevice(kept);
  expect(takeSpareDevice(limits(48))).toBeUndefined();
  expect(takeSpareDevice(limits(16))).toBe(kept);
  expect(takeSpareDevice(limits(16))).toBeUndefined();
  expect(kept.device.destroy).not.toHaveBeenCalled();
});

test('a spare that is lost is not given back', async () => {
  const kept = context(16);
  keepSpareDevice(kept);
  kept.device.destroy();
  await kept.device.lost;
  expect(takeSpareDevice(limits(16))).toBeUndefined();
});

test('a fourth spare ends the first', () => {
  const all = [16, 17, 29, 30].map(context);
  all.forEach(keepSpareDevice);
  expect(all.map(({ device }) => device.destroy.mock.calls.length)).toEqual([1, 0, 0, 0]);
  expect(all.map((each) => takeSpareDevice(each.limits))).toEqual([undefined, ...all.slice(1)]);
});
