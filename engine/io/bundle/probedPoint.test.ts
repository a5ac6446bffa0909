import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { probedPoint } from './probedPoint.ts';

// At the origin, looking down -Z, with a right angle between the top and the bottom of the picture.
const scene = createScene({ camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 90 } });
const pointOf = (result, view = {}) =>
  probedPoint(scene, { size: { width: 4, height: 2 }, view, probes: [{ x: 3, y: 0, summary: [], result }] });

test('it is the surface that the reporter’s probe met', () => {
  expect(pointOf({ surface: { position: [1, 2, -3] } })).toEqual([1, 2, -3]);
});

test.each([{ surface: null }, { surface: { position: 'here' } }, undefined])(
  'with the result %j, it is on the pixel’s ray in the reporter’s picture',
  (result) => {
    const [x, y, z] = pointOf(result);
    expect(z).toBeLessThan(0);
    expect([x / -z, y / -z]).toEqual([expect.closeTo(1.5), expect.closeTo(0.5)]);
  },
);

test('the background of a light’s view is no point of the world', () => {
  expect(pointOf({ surface: null }, { lookThrough: { lightId: 'sun', layer: 0 } })).toBeNull();
});
