import { expect, test, vi } from 'vitest';
import { CoverageMaps } from './coverageMaps.ts';

/** Accepts any call, in place of a device. */
const anything = new Proxy(() => {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : anything),
  apply: () => anything,
});
vi.stubGlobal('GPUTextureUsage', {});
vi.stubGlobal('GPUBufferUsage', {});
vi.stubGlobal('GPUBuffer', class {});

test('one large image under many cut-offs gets only the maps that fit in 256 MiB, with a warning', () => {
  const maps = new CoverageMaps({ device: anything, pipelines: anything });
  // A byte a texel, and a third more for the mip levels: 85 MiB.
  const image = { texture: { width: 8192, height: 8192 } };
  const granted = (cutoffs) => cutoffs.filter((cutoff) => maps.get(image, { image: 'leaves' }, cutoff));

  expect(granted([0.1, 0.2, 0.1, 0.3, 0.4, 0.5, 0.2])).toEqual([0.1, 0.2, 0.1, 0.3, 0.2]);
  expect(maps.update().warnings).toEqual([expect.stringContaining('256 MiB')]);
  expect(granted([0.4, 0.5])).toEqual([0.4, 0.5]);
  expect(maps.update().warnings).toEqual([]);
});
