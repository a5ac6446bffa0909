// Editing lights and cameras that have a parent.
import { Quaternion, Vector3 } from 'three';
import { beforeEach, expect, test } from 'vitest';
import { countInconsistencies, createScene, poseScene } from '../../engine/index.ts';
import { deleteSelection, duplicateSelection, reparent } from './arrange.ts';
import { frameSelection } from './cameras.ts';
import { getScene, startDocument, undo } from './document.ts';
import { getSelection, select } from './selection.ts';
import { selectionMover, selectionPivot } from './transform.ts';
import { freezeCamera, getViewCamera, moveViewCamera } from './view.ts';

const [CART, LAMP, ACTIVE, SPARE] = [
  { kind: 'entity', id: 'cart' },
  { kind: 'light', id: 'lamp' },
  { kind: 'camera', id: '0' },
  { kind: 'camera', id: '1' },
];
const posed = () => poseScene(getScene());

// The cart doubles lengths, and takes +X to −Z and +Z to +X.
beforeEach(() =>
  startDocument(
    createScene({
      camera: { parent: 'cart', position: [0, 1, 5], target: [0, 1, 0], roll: 10, projection: 'orthographic' },
      cameras: [{ parent: 'cart', position: [0, 0, 1] }],
      lights: [{ id: 'lamp', type: 'spot', parent: 'cart', position: [1, 2, 0], direction: [1, 0, 0] }],
      entities: [{ id: 'cart', mesh: 'box', position: [10, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2] }],
    }),
  ),
);

function moved(items, motion) {
  const scene = getScene();
  return selectionMover(scene, items, selectionPivot(scene, items))(scene, motion);
}

test('a change of parent keeps their place in the world', () => {
  const before = getScene();
  reparent([LAMP, ACTIVE], null);
  expect(getScene().lights).toMatchObject([{ parent: null, position: [10, 4, -2], direction: [0, 0, -1] }]);
  expect(getScene().camera).toMatchObject({ parent: null, position: [20, 2, 0], target: [10, 2, 0], roll: 10 });
  reparent([LAMP, ACTIVE], 'cart');
  expect(getScene()).toEqual(before);
});

test('deleting the parent takes them along, but leaves the active camera where it is', () => {
  const before = getScene();
  select(CART);
  deleteSelection();
  expect(getScene()).toMatchObject({ lights: [], cameras: [], camera: { parent: null, position: [20, 2, 0] } });
  expect(countInconsistencies(getScene())).toBe(0);
  undo();
  expect(getScene()).toEqual(before);
});

test('duplicating the parent gives the copy its own, once each', () => {
  select(CART, LAMP);
  duplicateSelection();
  expect(getScene().lights.map(({ parent }) => parent)).toEqual(['cart', 'cart-2']);
  expect(getScene().cameras.map(({ parent }) => parent)).toEqual(['cart', 'cart-2', 'cart-2']);
  expect(getSelection()).toEqual([{ kind: 'entity', id: 'cart-2' }]);
});

test('the gizmo stands on them and moves them in the world', () => {
  expect(selectionPivot(getScene(), [LAMP]).position.toArray()).toEqual([10, 4, -2]);
  const move = new Vector3(4, 0, 0);
  expect(moved([LAMP], { move }).lights).toMatchObject([{ parent: 'cart', position: [1, 2, 2] }]);
  expect(poseScene(moved([CART, LAMP], { move })).lights[0].position).toEqual([14, 4, -2]);
  // The spare camera looks along −X, so a turn about +X rolls it.
  const turn = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 6);
  expect(moved([SPARE], { move, turn }).cameras).toMatchObject([
    { parent: 'cart', position: [0, 0, 3], target: [0, 0, 2], roll: 30 },
  ]);
  expect(selectionPivot(getScene(), [ACTIVE])).toBeNull();
  freezeCamera(true);
  expect(selectionPivot(getScene(), [ACTIVE]).position.toArray()).toEqual([20, 2, 0]);
});

test('navigating works in the world, and framing sets an orthographic height', () => {
  moveViewCamera({ position: [10, 2, 8], target: [10, 2, 0] });
  expect(getScene().camera).toMatchObject({ parent: 'cart', position: [-4, 1, 0], roll: 10 });
  select(CART);
  frameSelection();
  expect(posed().camera).toMatchObject({ position: [10, 0, 8], target: [10, 0, 0] });
  // The cart's diagonal is 2√3.
  expect(getViewCamera().height / (2 * Math.sqrt(3))).toBeCloseTo(1.15);
});
