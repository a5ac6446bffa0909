import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rearrange } from './rearrange.ts';

test('after any run of rearrangements, each record is the one that its index named, or zeros', () => {
  const step = fc.record({ keep: fc.nat(12), rest: fc.array(fc.integer({ min: -1, max: 11 }), { maxLength: 6 }) });
  const property = fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
    let records = Array.from({ length: 10 }, (_, i) => [i + 1, -i - 1]);
    let packed = Float64Array.from(records.flat());
    for (const { keep, rest } of steps) {
      const indices = [...[...records.keys()].slice(0, keep), ...rest.filter((index) => index < records.length)];
      records = indices.map((index) => records[index] ?? [0, 0]);
      packed = rearrange(packed, 2, Int32Array.from(indices));
      expect([...packed]).toEqual(records.flat());
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test('a record that leaves the end and comes back takes no new memory', () => {
  const packed = new Uint8Array([1, 2, 3, 4]);
  const again = rearrange(rearrange(packed, 1, Int32Array.of(0, 1, 2)), 1, Int32Array.of(0, 1, 2, -1));
  expect([...again]).toEqual([1, 2, 3, 0]);
  expect(again.buffer).toBe(packed.buffer);
});

test.each([
  [
    [0, -1, -1, 1, 2, 3],
    [1, 0, 0, 2, 3, 4],
  ],
  [
    [-1, 0, 1, 2, 3],
    [0, 1, 2, 3, 4],
  ],
  [
    [0, 3],
    [1, 4],
  ],
  [
    [0, -1, 3],
    [1, 0, 4],
  ],
])('records that come or go in the middle shift the rest: %j', (oldIndices, expected) => {
  expect([...rearrange(Uint8Array.of(1, 2, 3, 4), 1, Int32Array.from(oldIndices))]).toEqual(expected);
});
