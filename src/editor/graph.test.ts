import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { entitiesBy, indicesWhere } from './graph.ts';

const start = createScene({ entities: ['a', 'b', 'c'].map((id) => ({ id, mesh: 'box' })) });
const changed = (scene, index, fields) => ({
  ...scene,
  entities: scene.entities.with(index, { ...scene.entities[index], ...fields }),
});

test('a selector keeps its list until one of its own fields changes, whatever the others have seen', () => {
  const [byName, byPosition] = [entitiesBy('name'), entitiesBy('position')];
  expect(byName(start)).toBe(start.entities);
  expect(byPosition(start)).toBe(start.entities);

  const renamed = changed(start, 0, { name: 'Crate' });
  expect(byPosition(renamed)).toBe(start.entities);
  const moved = changed(renamed, 2, { position: [1, 2, 3] });
  expect(byPosition(moved)).toBe(moved.entities);
  // This one missed the step that renamed.
  expect(byName(moved)).toBe(moved.entities);
  expect(byName(changed(moved, 1, { position: [4, 5, 6] }))).toBe(moved.entities);

  const shorter = { ...moved, entities: moved.entities.slice(1) };
  expect(byName(shorter)).toBe(shorter.entities);
});

test('the indices that pass a test follow edits, insertions and removals', () => {
  const hidden = indicesWhere(({ visible }) => !visible);
  expect(hidden(start)).toEqual([]);
  const two = changed(changed(start, 2, { visible: false }), 1, { visible: false });
  const found = hidden(two);
  expect(found).toEqual([1, 2]);
  expect(hidden(changed(two, 1, { name: 'Crate' }))).toBe(found);
  expect(hidden({ ...two, entities: [...two.entities, { ...two.entities[2], id: 'd' }] })).toEqual([1, 2, 3]);
  expect(hidden({ ...two, entities: two.entities.slice(1) })).toEqual([0, 1]);
  expect(hidden({ ...two, entities: two.entities.slice(1, 2) })).toEqual([0]);
  expect(hidden(start)).toEqual([]);
});
