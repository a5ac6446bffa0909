import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { addLight } from './additions.ts';
import { getScene, startDocument } from './document.ts';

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
