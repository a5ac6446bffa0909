import { expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { outlinerRows } from './rows.ts';

const SCENE = createScene({
  lights: [{ id: 'sun', type: 'directional' }],
  entities: [{ id: 'Tür', parent: 'house' }, { id: 'house' }, { id: 'roof', parent: 'house' }, { id: 'tree' }],
});
const outline = (collapsed, query) =>
  outlinerRows(SCENE, new Set(collapsed), query).map(({ depth, label }) => '-'.repeat(depth) + label);

test('children follow their parent, unless it is collapsed', () => {
  expect(outline(['Cameras'], '').join(' ')).toBe('Scene Cameras Lights -sun Entities -house --Tür --roof -tree');
  expect(outline(['entity:house'], '').slice(-2)).toEqual(['-house', '-tree']);
});

test('a search ignores case, and shows a match with its ancestors even if they are collapsed', () => {
  expect(outline(['entity:house'], ' TÜ')).toEqual(['Entities', '-house', '--Tür']);
});
