import { expect, test } from 'vitest';
import { spread } from './statistics.ts';

test('percentiles are by nearest rank, in numeric order', () => {
  expect(spread(Array.from({ length: 100 }, (_, i) => 100 - i))).toEqual({ median: 50, p95: 95 });
  expect(spread([10, 9, 200])).toEqual({ median: 10, p95: 200 });
});
