import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../testing/random.ts';
import { IdIndex } from './idIndex.ts';

const IDS = [...'abcdefghij'];

test('through any splices, even with repeated ids, it finds what a search of the list does', () => {
  const splice = fc.tuple(fc.nat(8), fc.nat(5), fc.array(fc.constantFrom(...IDS), { maxLength: 4 }));
  const check = ({ splices }) => {
    const index = new IdIndex();
    let before = [];
    for (const [at, count, added] of splices) {
      const after = before.toSpliced(at, count, ...added);
      const [previous, entities] = [before, after].map((ids) => ids.map((id) => ({ id })));
      const { oldIndices, newIndices } = index.update(previous, entities);
      const repeats = [before, after].some((ids) => new Set(ids).size < ids.length);
      expect(IDS.map((id) => index.indexOf(id))).toEqual(IDS.map((id) => after.lastIndexOf(id)));
      expect([...oldIndices]).toEqual(after.map((id) => before.lastIndexOf(id)));
      expect([...newIndices]).toEqual(before.map((id) => (repeats ? -1 : after.indexOf(id))));
      before = after;
    }
  };
  forAll({ splices: fc.array(splice, { maxLength: 12 }) }, check, 300);
});
