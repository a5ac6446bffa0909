import { expect, test } from 'vitest';
import { metalTables } from './metalTables.ts';
import { nativeLayout } from './nativeLayout.ts';
import { rootSignature, rootSignatureText } from './rootSignature.ts';

const TIERS = [
  { cookies: false, standard: false },
  { cookies: true, standard: false },
  { cookies: true, standard: true },
];
const both = (tier, make) => [false, true].map((optIn) => make(nativeLayout({ ...tier, optIn })));

test.each(TIERS)('%j: the opt-in appends one table for space5, and moves no root index', (tier) => {
  const [without, withIt] = both(tier, rootSignature);
  expect(withIt.slice(0, -1)).toEqual(without);
  expect(rootSignatureText(without)).not.toContain('space');
  expect(rootSignatureText(withIt).split('\n').at(-1)).toBe(
    'DescriptorTable(SRV(t0, numDescriptors = 8, space = 5), CBV(b0, space = 5))',
  );
});

test.each(TIERS)('%j: the root signature holds each register once, within Direct3D’s rules', (tier) => {
  const layout = nativeLayout({ ...tier, optIn: true });
  const parameters = rootSignature(layout);
  const registers = parameters.flatMap(({ ranges }) =>
    ranges.flatMap(({ base, count, space }) =>
      Array.from(
        { length: count },
        (_, i) => `${base[0]}${Number(base.slice(1)) + i}${space ? `, space${space}` : ''}`,
      ),
    ),
  );
  expect(registers.toSorted()).toEqual(
    [...layout.ordinary, ...layout.extension].map(({ register }) => register).sort(),
  );
  expect(registers).toEqual(expect.arrayContaining(['t8', 's8']));
  expect(parameters.reduce((sum, { dwords }) => sum + dwords, 0)).toBeLessThanOrEqual(64);
  for (const { ranges } of parameters) expect(new Set(ranges.map(({ type }) => type === 'Sampler')).size).toBe(1);
});

test.each(TIERS)('%j: on Metal the opt-in moves no index, and each stage fits the smallest tables', (tier) => {
  const [without, withIt] = both(tier, (layout) => metalTables(layout, 3));
  for (const stage of ['vertex', 'fragment']) {
    expect(withIt[stage].slice(0, -9)).toEqual(without[stage]);
    expect(new Set(withIt[stage].map(({ table, index }) => table + index)).size).toBe(withIt[stage].length);
    for (const { table, index } of withIt[stage]) expect(index).toBeLessThan(table === 'sampler' ? 16 : 31);
  }
  expect(withIt.vertex.length - withIt.fragment.length).toBe(3);
});

test('only Standard, with its 8 + 13 textures, takes an argument buffer', () => {
  const [classic, standard] = TIERS.slice(1).map((tier) => metalTables(nativeLayout({ ...tier, optIn: true }), 3));
  const textures = ({ fragment }) => fragment.filter(({ table }) => table === 'texture').length;
  expect([classic.argumentBuffer.length, standard.argumentBuffer.length]).toEqual([0, 21]);
  // The eight sources, the cookies and t8 stay in the table.
  expect([textures(classic), textures(standard)]).toEqual([18, 10]);
});
