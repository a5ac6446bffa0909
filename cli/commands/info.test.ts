import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { EXPECTED, hasModels, MODELS, NO_MODELS } from '../../engine/io/import/testing/sharedModels.ts';
import { infoCommand } from './info.ts';

afterEach(() => vi.restoreAllMocks());

test('the shared models are there', ({ skip }) => {
  skip(!hasModels, NO_MODELS);
  expect(Object.keys(EXPECTED).length).toBeGreaterThan(20);
});

test.each(Object.entries(EXPECTED))('%s has what independent readers found', async (path, expected) => {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  await infoCommand().parseAsync([join(MODELS, path), '--json'], { from: 'user' });
  const { bounds, ...counts } = JSON.parse(stdout.mock.lastCall[0]);
  expect(counts).toEqual({ triangles: expected.triangles, lights: expected.lights });

  const { min, max } = structuredClone(expected.bounds);
  if (path.endsWith('.b3d')) [min[2], max[2]] = [-max[2], -min[2]];
  const tolerance = 1e-5 * Math.hypot(...max.map((value, axis) => value - min[axis]));
  for (const axis of [0, 1, 2]) {
    expect(Math.abs(bounds.min[axis] - min[axis])).toBeLessThan(tolerance);
    expect(Math.abs(bounds.max[axis] - max[axis])).toBeLessThan(tolerance);
  }
});
