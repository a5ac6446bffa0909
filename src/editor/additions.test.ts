import { Box3, Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { addEntity, addLight } from './additions.ts';
import { getScene, startDocument } from './document.ts';
import { house } from './testing/house.ts';

test.each([
  ['a level 1,000 units across', [{ id: 'level', mesh: 'box', scale: [800, 360, 480] }], 0.1],
  [
    'a 3 m hut on a wide plain',
    [
      { id: 'plain', mesh: 'plane', scale: [1000, 1, 1000] },
      { id: 'hut', mesh: 'box', scale: [2, 1, 2] },
    ],
    0.0003,
  ],
  ['an empty scene', [], 0.001],
])('a light added to %s gets a depth bias in proportion', (_, entities, depthBias) => {
  startDocument(createScene({ entities, lights: [{ id: 'old', type: 'spot' }] }));
  addLight('directional');
  expect(getScene().lights.map(({ shadows }) => shadows.depthBias)).toEqual([0.001, depthBias]);
});

describe.each([1, 0.01])('in a closed room with %d metres to a unit', (unit) => {
  /** The camera's target is far beyond the surface that it looks at. */
  function look(from, toward) {
    const [position, target] = [from, toward].map((point) => point.map((metres) => metres / unit));
    startDocument(createScene({ ...house(unit), camera: { position, target } }));
  }
  const inMetres = (vector) => vector.map((value) => value * unit);

  test.each([
    ['a wall', [0, 1.6, 0], [0, 1.6, -30]],
    ['a corner of the ceiling', [0, 1.6, 0], [-49, 15.1, -49.5]],
    ['the floor', [0, 1.6, 0], [0, -14.4, 30]],
    ['a wall close by', [0, 1.6, -4.6], [0, 1.6, -30]],
  ])('a lamp added while looking at %s is inside, and aimed at what is seen', (_, from, toward) => {
    look(from, toward);
    addLight('spot');
    const [{ position, direction }] = getScene().lights;
    const room = new Box3(new Vector3(-5, 0, -5), new Vector3(5, 3, 5));
    const lamp = new Vector3(...inMetres(position));
    expect(room.containsPoint(lamp)).toBe(true);
    const sight = new Ray(new Vector3(...from), new Vector3(...toward).sub(new Vector3(...from)).normalize());
    const seen = sight.intersectBox(room, new Vector3());
    expect(seen.sub(lamp).angleTo(new Vector3(...direction))).toBeLessThan(1e-3);
  });

  test('a box touches the wall from the front, and stands on the floor', () => {
    look([0, 1.6, 0], [0, 1.6, -30]);
    addEntity('box');
    const { position, scale } = getScene().entities.at(-1);
    expect(inMetres(position)).toEqual([0, 1.6, -5 + (scale[2] * unit) / 2].map((n) => expect.closeTo(n)));
    look([0, 1.6, 0], [0, -14.4, 30]);
    addEntity('box');
    const box = getScene().entities.at(-1);
    expect(inMetres(box.position)).toEqual([0, (box.scale[1] * unit) / 2, 3].map((n) => expect.closeTo(n)));
  });
});
