import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { startDocument } from './document.ts';
import { pickEntity, pickVisible } from './picking.ts';
import { setView } from './view.ts';

function pickDown(entities, [x, y, z]) {
  const scene = createScene({ entities });
  const hit = pickEntity(scene, new Ray(new Vector3(x, y, z), new Vector3(0, -1, 0)));
  return hit && [scene.entities[hit.index].id, Number(hit.point.y.toFixed(6))];
}

const FLOOR = { id: 'floor', mesh: 'plane', position: [0, -3, 0], scale: [20, 1, 20] };

test('the nearest triangle wins, not the nearest box', () => {
  const entities = [FLOOR, { id: 'ring', mesh: 'torus' }];
  expect(pickDown(entities, [0, 5, 0])).toEqual(['floor', -3]);
  expect(pickDown(entities, [0.38, 5, 0.01])[0]).toBe('ring');
});

test('a hit goes through the parents’ transforms, mirrored or not', () => {
  const entities = [
    { id: 'parent', position: [5, 1, 0], scale: [-2, 4, 2] },
    { id: 'crate', parent: 'parent', mesh: 'box', position: [1, 0, 0] },
  ];
  expect(pickDown(entities, [3.2, 9, 0.1])).toEqual(['crate', 3]);
  expect(pickDown(entities, [7, 9, 0])).toBeNull();
});

test('what the picture does not show is not picked', () => {
  const ceiling = { id: 'ceiling', mesh: 'plane', rotation: [180, 0, 0] };
  const from = [0.1, 5, 0.2];
  expect(pickDown([FLOOR, { id: 'hidden', mesh: 'box', visible: false }, ceiling], from)).toEqual(['floor', -3]);
  expect(pickDown([FLOOR, { ...ceiling, material: { twoSided: true } }], from)[0]).toBe('ceiling');
});

test('a cutaway hides what is past it from either side, and a hit’s normal faces the ray', () => {
  const roof = { id: 'roof', mesh: 'box', position: [0, 3, 0] };
  startDocument(createScene({ entities: [FLOOR, roof] }));
  setView({ cutaway: { axis: 1, position: 1, reversed: false } });
  const down = pickVisible(new Ray(new Vector3(0.1, 9, 0.2), new Vector3(0, -1, 0)));
  expect(down).toMatchObject({ index: 0, distance: expect.closeTo(12), normal: { y: 1 } });
  expect(pickVisible(new Ray(new Vector3(0.1, 0, 0.2), new Vector3(0, 1, 0)))).toBeNull();
});
