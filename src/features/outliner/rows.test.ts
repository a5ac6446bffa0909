import { expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { outlinerRows, sliceRows } from './rows.ts';

const SCENE = createScene({
  lights: [{ id: 'sun', type: 'directional' }],
  entities: [{ id: 'Tür', parent: 'house' }, { id: 'house' }, { id: 'roof', parent: 'house' }, { id: 'tree' }],
});
const outline = (collapsed, query, scene = SCENE) =>
  sliceRows(outlinerRows(scene, new Map(collapsed.map((key) => [key, false])), query)).map(
    ({ depth, label }) => '-'.repeat(depth) + label,
  );

test('children follow their parent, unless it is collapsed', () => {
  expect(outline(['Cameras'], '').join(' ')).toBe('Scene Cameras Lights -sun Entities -house --Tür --roof -tree');
  expect(outline(['entity:house'], '').slice(-2)).toEqual(['-house', '-tree']);
});

test('a model opens down to its top level, and no further', () => {
  const parents = { model: null, hull: 'model', mast: 'model', keel: 'hull', sail: 'mast' };
  const scene = createScene({ entities: Object.entries(parents).map(([id, parent]) => ({ id, parent })) });
  expect(outline([], '', scene).slice(-3)).toEqual(['-model', '--hull', '--mast']);
});

test('a search ignores case, and shows a match with its ancestors even if they are collapsed', () => {
  expect(outline(['entity:house'], ' TÜ')).toEqual(['Entities', '-house', '--Tür']);
});

test('a key finds its row’s place, unless the row is hidden', () => {
  const open = outlinerRows(SCENE, new Map(), '');
  expect(sliceRows(open).map(({ key }) => open.placeOf(key))).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  const closing = (key) => outlinerRows(SCENE, new Map([[key, false]]), '');
  expect(closing('entity:house').placeOf('entity:roof')).toBe(-1);
  expect(closing('entity:house').placeOf('entity:tree')).toBe(7);
  expect(closing('Entities').placeOf('entity:tree')).toBe(-1);
  expect(open.placeOf('entity:gone')).toBe(-1);
});
