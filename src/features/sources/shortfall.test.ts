import { expect, test } from 'vitest';
import { describeShortfall } from './shortfall.ts';

const MIB = 2 ** 20;
const view = (side) => ({ viewport: { x: 0, y: 0, width: side, height: side } });

/** The plan gives the lamp 1024² texels of four bytes. */
const shortfall = (held) =>
  describeShortfall(
    { plan: { sources: [{ bytes: 4 * MIB }] }, sources: [{ lightId: 'lamp', slot: 0, ...held }] },
    'lamp',
  );

test('a map of the planned size falls short of nothing, drawn or not', () => {
  expect(shortfall({ state: 'live', bytes: 4 * MIB, views: [view(1024)] })).toBeNull();
  expect(shortfall({ state: 'queued', bytes: 4 * MIB, views: [] })).toBeNull();
});

test('a source with no map says why', () => {
  expect(shortfall({ state: 'waiting', bytes: 0, views: [] })).toBe('Waiting for retirement');
  expect(shortfall({ state: 'refused', bytes: 0, views: [] })).toBe('Refused by the device');
});

test('a smaller map is named by its size once it has been drawn', () => {
  expect(shortfall({ state: 'queued', bytes: MIB, views: [] })).toBe('Refused by the device');
  expect(shortfall({ state: 'live', bytes: MIB, views: [view(512)] })).toBe('Refused by the device: has 512²');
});
