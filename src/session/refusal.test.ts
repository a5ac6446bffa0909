import { expect, test } from 'vitest';
import { explainRefusal } from './refusal.ts';

const PLANNED_BYTES = 4096;
const refusal = (held) =>
  explainRefusal(
    { plan: { sources: [{ bytes: PLANNED_BYTES }] }, sources: [{ lightId: 'lamp', slot: 0, ...held }] },
    'lamp',
  );

test('a refused map has no shadow, and a smaller one a reduced shadow', () => {
  expect(refusal({ state: 'refused', bytes: 0 })).toMatch(/^No shadow: the device refused/);
  expect(refusal({ state: 'live', bytes: PLANNED_BYTES / 4 })).toMatch(/^Reduced: the device refused/);
});

test('the verdict stands for a whole map, one that waits, and a light with none planned', () => {
  expect(refusal({ state: 'live', bytes: PLANNED_BYTES })).toBeNull();
  expect(refusal({ state: 'waiting', bytes: 0 })).toBeNull();
  expect(refusal({ lightId: 'sun', state: 'refused', bytes: 0 })).toBeNull();
});
