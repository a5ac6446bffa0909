import { expect, test } from 'vitest';
import { SceneGraph } from '../../scene/graph.ts';
import { createScene } from '../../scene/schema.ts';
import { ASSETS, TRIANGLE } from '../testing/assets.ts';
import { reducedScenes } from './reduce.ts';

// The camera looks down at the origin from +Z, and the sun shines straight down.
const scene = createScene({
  lights: [{ id: 'sun', type: 'directional' }],
  entities: [
    { id: 'floor', mesh: 'plane', scale: [40, 1, 40] },
    { id: 'crane', mesh: TRIANGLE.reference, position: [8, 0, 0], material: { type: 'custom', shader: 'secret' } },
    { id: 'arm', parent: 'crane', rotation: [0, 180, 0] },
    { id: 'load', parent: 'arm', mesh: 'box', position: [8, 3, 0] },
    { id: 'awning', mesh: 'box', position: [0, 9, 5] },
    { id: 'under-the-ray', mesh: 'box', position: [0, 0.5, 8] },
    { id: 'aside', mesh: 'box', position: [-6, 3, 0] },
  ],
  shaders: [{ id: 'secret' }],
  assets: ASSETS,
});
const [fewest, near] = reducedScenes(scene, { eye: [0, 5, 10], point: [0, 0, 0], entityIds: ['floor', 'load'] });

test('the smallest keeps the named entities where they were, and nothing of the rest', () => {
  expect(fewest.entities.map(({ id, mesh }) => [id, mesh])).toEqual([
    ['floor', 'plane'],
    ['crane', null],
    ['arm', null],
    ['load', 'box'],
  ]);
  expect([...new SceneGraph(fewest).worldMatrix(3).subarray(12, 15)]).toEqual(
    [0, 3, 0].map((value) => expect.closeTo(value)),
  );
  expect([fewest.assets, fewest.shaders, fewest.lights]).toEqual([{}, [], scene.lights]);
});

test('the next adds what shades the air in front of the pixel', () => {
  expect(near.entities.map(({ id }) => id)).toEqual(['floor', 'crane', 'arm', 'load', 'awning']);
});
