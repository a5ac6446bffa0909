import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../testing/random.ts';
import { Hierarchy } from './hierarchy.ts';

const COUNT = 200;

test('what moves with a few nodes or many is all that has one above it, each after its parent', () => {
  const check = ({ above, reversed, picked }) => {
    const forward = above.map((parent, node) => (node % 10 === 0 ? -1 : parent % node));
    const parents = reversed ? forward.map((parent) => (parent < 0 ? -1 : COUNT - 1 - parent)).reverse() : forward;
    const moves = (node) => node >= 0 && (picked.includes(node) || moves(parents[node]));
    const hierarchy = new Hierarchy(Int32Array.from(parents));
    hierarchy.movedWith([...parents.keys()]);
    const moved = hierarchy.movedWith(picked.toSorted((a, b) => a - b));
    expect(moved.toSorted((a, b) => a - b)).toEqual([...parents.keys()].filter(moves));
    expect(moved.every((node, place) => moved.indexOf(parents[node]) < place)).toBe(true);
  };
  const above = fc.array(fc.nat(COUNT), { minLength: COUNT, maxLength: COUNT });
  forAll({ above, reversed: fc.boolean(), picked: fc.uniqueArray(fc.nat(COUNT - 1), { maxLength: 10 }) }, check, 60);
});
