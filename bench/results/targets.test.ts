import { expect, test } from 'vitest';
import { result } from '../testing/result.ts';
import { judge } from './targets.ts';

const verdict = (results, name) => judge(results).find((target) => target.name === name);

test('a speed-up is taken over the fastest peer on the same scene and work, never over our own set-ups', () => {
  const results = [
    result('shadowscope-default', 10_000, 'drag', 4),
    result('shadowscope-full', 10_000, 'drag', 5),
    result('three-objects', 10_000, 'drag', 60),
    result('babylon-snapshot', 10_000, 'drag', 10),
    result('babylon-snapshot', 10_000, 'orbit', 1),
    result('playcanvas-instanced', 1000, 'drag', 1),
  ];
  expect(verdict(results, 'drag: speed over the fastest peer')).toMatchObject({ measured: 2.5, met: true });
  expect(verdict(results, 'drag: speed over three.js, one mesh each')).toMatchObject({ measured: 15, met: false });
  expect(verdict(results, 'orbit: speed over the fastest peer')).toMatchObject({ measured: null, met: null });
});

test('growth is met at or under its bound, and memory counts the heap and the GPU together', () => {
  const results = [
    result('shadowscope-default', 100, 'drag', 9, { cpu: { median: 1 } }),
    result('shadowscope-default', 10_000, 'drag', 10, { cpu: { median: 3 }, heapBytes: 10, gpuBytes: 90 }),
    result('shadowscope-default', 100_000, 'drag', 120, { heapBytes: 200, gpuBytes: 100 }),
    result('shadowscope-default', 10_000, 'idle', 0, { submissions: 1 }),
  ];
  expect(verdict(results, 'drag: CPU time over that at 100 casters')).toMatchObject({ measured: 3, met: false });
  expect(verdict(results, '100,000 casters: growth in drag time')).toMatchObject({ measured: 12, met: true });
  expect(verdict(results, '100,000 casters: growth in memory')).toMatchObject({ measured: 3, met: true });
  expect(verdict(results, 'idle: GPU submissions')).toMatchObject({ measured: 1, met: false });
});
