import { expect, test } from 'vitest';
import { createScene, poseScene } from '../../../engine/index.ts';
import { lensFor } from '../camera/lens.ts';
import { placeMarkers } from './placeMarkers.ts';

// At 90°, a point x metres aside and z ahead is 100 x / z pixels from the middle of a picture 200 wide.
const { camera } = poseScene(createScene({ camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 90 } }));
const lens = lensFor(camera, 1);
const lamp = (id, x, ahead) => ({ kind: 'light', id, symbol: 'spot', on: true, position: [x, 0, -ahead] });
const place = (markers, selection = []) =>
  placeMarkers(markers, lens, { width: 200, height: 200 }, selection).map(({ id, x }) => [id, Math.round(x)]);

const STREET = [lamp('farthest', 1, 50), lamp('far', 1, 25), lamp('near', 1, 5), lamp('behind', 1, -5)];

test('nearer icons lie on top, and one that another would hide is left out', () => {
  expect(place(STREET)).toEqual([
    ['near', 120],
    ['far', 104],
  ]);
});

test('a selected light keeps its icon, on top', () => {
  expect(place(STREET, [{ kind: 'light', id: 'farthest' }])).toEqual([
    ['farthest', 102],
    ['near', 120],
  ]);
});
