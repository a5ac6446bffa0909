import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene, SceneGraph } from '../../engine/index.ts';
import { selectionMover, selectionPivot } from './transform.ts';

const entity = (id) => ({ kind: 'entity', id });
const QUARTER_ABOUT_Y = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2);
const close = (values) => values.map((value) => expect.closeTo(value, 5));
const moved = (scene, items, motion) => selectionMover(scene, items, selectionPivot(scene, items))(scene, motion);

test('a move in the world goes through a turned and scaled parent, and touches nothing else', () => {
  const scene = createScene({
    entities: [
      { id: 'parent', rotation: [0, 90, 0], scale: [2, 2, 2] },
      { id: 'child', parent: 'parent', mesh: 'box', rotation: [0, 200, 0] },
    ],
  });
  const { entities } = moved(scene, [entity('child')], { move: new Vector3(4, 0, 0) });
  // A quarter turn about Y takes the parent's +Z to the world's +X.
  expect(entities[1].position).toEqual([0, 0, 2]);
  expect(entities[1].rotation).toBe(scene.entities[1].rotation);
  expect(entities[0]).toBe(scene.entities[0]);
});

test('a child selected with its parent moves once', () => {
  const scene = createScene({ entities: [{ id: 'parent' }, { id: 'child', parent: 'parent' }] });
  const { entities } = moved(scene, [entity('parent'), entity('child')], { move: new Vector3(1, 0, 0) });
  expect(entities.map(({ position }) => position[0])).toEqual([1, 0]);
});

test('a turn in the world is the same turn under a mirrored parent', () => {
  const scene = createScene({
    entities: [
      { id: 'parent', scale: [-1, 1, 1] },
      { id: 'child', parent: 'parent' },
    ],
  });
  const matrix = new SceneGraph(moved(scene, [entity('child')], { turn: QUARTER_ABOUT_Y })).worldMatrix(1);
  // The child's X axis pointed along -X, which the turn takes to +Z.
  expect([...matrix.subarray(0, 3)]).toEqual(close([0, 0, 1]));
});

test('several things turn about their middle, and lights turn their direction too', () => {
  const scene = createScene({
    lights: [{ id: 'lamp', type: 'spot', position: [4, 0, 0], direction: [3, 0, 0] }],
    entities: [{ id: 'crate', mesh: 'box' }],
  });
  const { lights, entities } = moved(scene, [entity('crate'), { kind: 'light', id: 'lamp' }], {
    turn: QUARTER_ABOUT_Y,
  });
  expect(lights[0]).toMatchObject({ position: [2, 0, -2], direction: [0, 0, -1] });
  expect(entities[0].position).toEqual([2, 0, 2]);
});

test('a group whose origin is far from its meshes is scaled about them', () => {
  const scene = createScene({
    entities: [{ id: 'group' }, { id: 'far', parent: 'group', mesh: 'box', position: [50, 0, 0] }],
  });
  const graph = new SceneGraph(moved(scene, [entity('group')], { stretch: new Vector3(2, 2, 2) }));
  expect(graph.worldBounds(1)).toEqual({ min: [49, -1, -1], max: [51, 1, 1] });
});

test('no stretch makes a scale of zero', () => {
  const scene = createScene({ entities: [{ id: 'crate', mesh: 'box' }] });
  expect(moved(scene, [entity('crate')], { stretch: new Vector3(0, 1, 1) }).entities[0].scale[0]).toBeGreaterThan(0);
});
