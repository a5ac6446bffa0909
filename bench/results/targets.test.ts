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
  expect(verdict(results, 'drag: speed over the fastest peer')).toMatchObject({ measured: 2.5, met: false });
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

test.each([
  ['drag', 10_000, 'drag', 5],
  ['orbit', 10_000, 'orbit', 2],
  ['all move', 10_000, 'all', 1.5],
  ['1,000 different meshes, drag', 'distinct', 'drag', 3],
  ['1,000 different meshes, orbit', 'distinct', 'orbit', 1.5],
  ['1,000 different meshes, all move', 'distinct', 'all', 1.5],
  ['level, walk', 'level', 'walk', 1.5],
  ['crowd, animate', 'crowd', 'animate', 1.5],
])('%s is met at its goal, and missed just under it', (name, scene, work, goal) => {
  const met = (peerMs) => {
    const results = [result('shadowscope-default', scene, work, 2), result('three-bundled', scene, work, peerMs)];
    return verdict(results, `${name}: speed over the fastest peer`).met;
  };
  expect([met(2 * goal), met(2 * goal - 0.01)]).toEqual([true, false]);
});

test('slower in no case names the worst case, and counts one that only a peer finished as lost', () => {
  const worst = (results) => verdict(results, 'slower in no case: least speed over the fastest peer');
  const ours = [result('shadowscope-default', 100, 'orbit', 4), result('shadowscope-default', 'level', 'walk', 2)];
  const peers = [
    result('three-objects', 100, 'orbit', 40),
    result('three-instanced', 100, 'orbit', 3),
    result('babylon-culled', 'level', 'walk', 6),
  ];
  expect(worst([...ours, ...peers])).toMatchObject({
    measured: 0.75,
    met: false,
    basis: '100 casters, orbit: three-instanced 3.00 ms ÷ 4.00 ms',
  });
  expect(worst([...ours, peers[2]])).toMatchObject({ measured: 3, met: true });
  expect(worst([ours[0], ...peers])).toMatchObject({
    measured: 0,
    basis: 'level, walk: shadowscope-default did not finish',
  });
  expect([worst(ours).met, worst(peers).met]).toEqual([null, null]);
});
