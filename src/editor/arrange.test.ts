import { beforeEach, describe, expect, test } from 'vitest';
import { createScene, LIGHT_TYPES, PRIMITIVES, parseScene, SceneGraph, serializeScene } from '../../engine/index.ts';
import { addCamera, addEntity, addLight } from './additions.ts';
import { deleteSelection, duplicateSelection, nudgeLights, reorderLights, reparent } from './arrange.ts';
import { getScene, startDocument, undo } from './document.ts';
import { useNotices } from './notices.ts';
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

test('a parent is given to every selected entity, even one below another', () => {
  reparent([entity('table'), entity('cup')], null);
  // The cup was a metre up in a table that is scaled by 2.
  expect(getScene().entities[1]).toMatchObject({ parent: null, position: [1, 4, 3], scale: [2, 2, 2] });
});

describe('under a floor that is scaled unevenly', () => {
  const start = (box) => {
    useNotices.setState({ notices: [] });
    const floor = { id: 'Floor', mesh: 'plane', scale: [20000, 1, 20000] };
    startDocument(createScene({ entities: [floor, { id: 'Plain' }, { id: 'Box', mesh: 'box', ...box }] }));
    return getScene();
  };

  test.each([[[0, 30, 0]], [[0, 0, 90]], [[0, 90, 0]]])(
    'a box turned by %j keeps its shape, in and out',
    (rotation) => {
      const before = [
        ...new SceneGraph(start({ rotation, position: [1.234, 2, 3], scale: [1, -2, 3] })).worldMatrix(2),
      ];
      for (const parent of ['Floor', null]) {
        expect(reparent([entity('Box')], parent)).toBe(true);
        expect([...new SceneGraph(getScene()).worldMatrix(2)]).toEqual(before.map((value) => expect.closeTo(value, 4)));
      }
    },
  );

  test.each([
    [null, 'Floor', 'Floor is scaled unevenly'],
    ['Floor', null, 'Box is skewed'],
  ])('a tilted box cannot go from %s to %s, and nothing changes', (from, to, reason) => {
    const before = start({ rotation: [0, 0, 30], parent: from });
    expect(reparent([entity('Plain'), entity('Box')], to)).toBe(false);
    expect(getScene()).toBe(before);
    expect(useNotices.getState().notices).toMatchObject([
      { title: 'Box would lose its shape', detail: expect.stringContaining(reason) },
    ]);
  });
});

test.each([
  ['light', 'a', 'lights', ['a copy', 'a copy 2', 'a copy 3']],
  ['entity', 'ball', 'entities', ['ball copy', 'ball copy 2', 'ball copy 3']],
  ['camera', '0', 'cameras', ['Camera copy', 'Camera copy 2', 'Camera copy 3']],
])('copies of a %s, and of its copy, each get a name of their own', (kind, id, list, names) => {
  for (const reselect of [true, false, true]) {
    if (reselect) select({ kind, id });
    duplicateSelection();
  }
  expect(getScene()[list].slice(-3)).toMatchObject(names.map((name) => ({ name })));
});

test('an added thing does not take a name that is in use', () => {
  const lights = [{ id: 'a', name: 'Spot light', type: 'spot' }];
  startDocument(createScene({ lights, entities: [{ id: 'a', name: 'Box' }], cameras: [{ name: 'Camera 3' }] }));
  addLight('spot');
  addEntity('box');
  addCamera();
  const added = ['lights', 'entities', 'cameras'].map((list) => getScene()[list][1].name);
  expect(added).toEqual(['Spot light 2', 'Box 2', 'Camera 2']);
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
