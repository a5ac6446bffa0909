import { expect, test } from 'vitest';
import { sortIntoBuckets } from './mergeBuckets.ts';

const [BOTH_SIDES, FRONT_ONLY] = [{ label: 'both sides' }, { label: 'front only' }];
const solid = (triangles) => ({
  pipeline: BOTH_SIDES,
  fromOutside: FRONT_ONLY,
  mergeable: { cullMode: 'none', flipped: false },
  indexCount: triangles * 3,
});

test('runs are grouped by the pipeline that would draw them, and cut-outs are left alone', () => {
  const runs = [true, false, true, true].map((outside, batch) => ({ batch, first: batch, count: 1, outside }));
  const { buckets, rest } = sortIntoBuckets(runs, [solid(12), solid(12), { indexCount: 6 }, solid(12)]);
  expect(buckets).toMatchObject([
    { state: { cullMode: 'back' }, runs: [{ batch: 0 }, { batch: 3 }] },
    { state: { cullMode: 'none' }, runs: [{ batch: 1 }] },
  ]);
  expect(rest).toEqual([runs[2]]);
});

test.each([
  ['the 65,535 chunks that an index can name', 2, 65_535],
  ['the triangles that the output holds', 1024, 2 ** 22 / 1024],
])('instances past %s are drawn as they are', (_, triangles, fitting) => {
  const { buckets, rest } = sortIntoBuckets([{ batch: 0, first: 5, count: 70_000 }], [solid(triangles)]);
  expect(buckets.map(({ runs }) => runs)).toEqual([[{ batch: 0, first: 5, count: fitting }]]);
  expect(rest).toEqual([{ batch: 0, first: 5 + fitting, count: 70_000 - fitting }]);
});
