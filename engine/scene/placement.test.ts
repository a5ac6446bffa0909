import { expect, test } from 'vitest';
import { placedEntity } from './placement.ts';
import { createEntity } from './schema.ts';

test('a placed entity is a plain object with every field of the first', () => {
  const entity = createEntity({ id: 'crate', name: 'Crate', parent: 'floor', mesh: 'box', scale: [1, 2, 3] });
  const placed = placedEntity(entity, [4, 5, 6]);
  expect(placed).toStrictEqual({ ...entity, position: [4, 5, 6] });
  expect(Object.getPrototypeOf(placed)).toBe(Object.prototype);
});
