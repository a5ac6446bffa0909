import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { entitiesBy } from './graph.ts';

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
