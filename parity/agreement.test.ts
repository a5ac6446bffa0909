import { expect, test } from 'vitest';
import { measureAgreement } from './agreement.ts';

const picture = (greyAt) => ({
  width: 20,
  height: 10,
  data: Uint8Array.from({ length: 800 }, (_, i) => (i % 4 === 3 ? 255 : greyAt((i >> 2) % 20))),
});
const shadowUpTo = (column) => ({ on: picture((x) => (x < column ? 0 : 200)), off: picture(() => 200) });

test('an edge that is a pixel out differs by a fifth over five columns', () => {
  expect(measureAgreement(shadowUpTo(10), shadowUpTo(10))).toMatchObject({ lit: 200, differing: 0, shadowed: 120 });
  const { differing, differences } = measureAgreement(shadowUpTo(10), shadowUpTo(11));
  expect(differing).toBe(50);
  expect(differences[10]).toBeCloseTo(0.2, 6);
});

test('brightness alone makes no difference, and dark or clipped pixels are left out', () => {
  const off = picture((x) => (x < 5 ? 0 : x < 10 ? 255 : 90));
  expect(measureAgreement({ on: off, off }, shadowUpTo(0))).toMatchObject({ lit: 100, differing: 0, litByOne: 50 });
});
