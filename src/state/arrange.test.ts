import { beforeEach, expect, test } from 'vitest';
import { createScene, LIGHT_TYPES, PRIMITIVES, parseScene, SceneGraph, serializeScene } from '../../engine/index.ts';
import { addCamera, addEntity, addLight } from './additions.ts';
import { deleteSelection, duplicateSelection, nudgeLights, reorderLights, reparent } from './arrange.ts';
import { getScene, startDocument, undo } from './document.ts';
import { getSelection, select } from './selection.ts';

const entity = (id) => ({ kind: 'entity', id });
const ids = (list) => getScene()[list].map(({ id }) => id);

beforeEach(() =>
  startDocument(
    createScene({
      lights: ['a', 'b', 'c'].map((id) => ({ id, type: 'spot' })),
      entities: [
        { id: 'table', mesh: 'box', position: [1, 2, 3], rotation: [0, 90, 0], scale: [2, 2, 2] },
        { id: 'cup', mesh: 'box', parent: 'table', position: [0, 1, 0] },
        { id: 'ball', mesh: 'sphere', position: [5, 0, 0], rotation: [10, 20, 30], scale: [1, 2, 3] },
      ],
    }),
  ),
);

test('deleting takes the children along', () => {
  select(entity('table'), { kind: 'light', id: 'b' });
  deleteSelection();
  expect([ids('entities'), ids('lights')]).toEqual([['ball'], ['a', 'c']]);
});

test('a copy has its own children, and undoing it deselects it', () => {
  select(entity('table'));
  duplicateSelection();
  expect(getScene().entities.slice(3)).toMatchObject([
    { id: 'table-2', parent: null },
    { id: 'cup-2', parent: 'table-2' },
  ]);
  expect(getSelection()).toEqual([entity('table-2')]);
  undo();
  expect(getSelection()).toEqual([]);
});

test('a new parent leaves an entity where it is in the world', () => {
  const before = [...new SceneGraph(getScene()).worldMatrix(2)];
  reparent([entity('ball')], 'cup');
  expect(getScene().entities[2].parent).toBe('cup');
  expect([...new SceneGraph(getScene()).worldMatrix(2)]).toEqual(before.map((value) => expect.closeTo(value, 4)));
});

test('an entity cannot become its own descendant', () => {
  const before = getScene();
  reparent([entity('table')], 'cup');
  expect(getScene()).toBe(before);
});

test('lights are reordered, and stop at the ends of the list', () => {
  reorderLights(['a'], 2);
  expect(ids('lights')).toEqual(['b', 'a', 'c']);
  select({ kind: 'light', id: 'a' });
  nudgeLights(1);
  nudgeLights(1);
  expect(ids('lights')).toEqual(['b', 'c', 'a']);
  nudgeLights(-1);
  expect(ids('lights')).toEqual(['b', 'a', 'c']);
});

test('everything that can be added, twice over, saves as a file with no fault', () => {
  for (let round = 0; round < 2; round++) {
    for (const kind of [...PRIMITIVES, 'group', 'mirror', 'particles']) addEntity(kind);
    for (const type of LIGHT_TYPES) addLight(type);
    addCamera();
  }
  const { scene, warnings } = parseScene(serializeScene(getScene()));
  expect(warnings).toEqual([]);
  expect([scene.entities.length, scene.lights.length, scene.cameras.length]).toEqual([23, 9, 2]);
});
