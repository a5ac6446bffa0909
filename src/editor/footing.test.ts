import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { startDocument } from './document.ts';
import { findFooting } from './footing.ts';
import { house } from './testing/house.ts';

const from = (eye, target) =>
  findFooting({ eye: new Vector3(...eye), sight: new Vector3(...target).sub(new Vector3(...eye)) });

test('from above the roof, a walk starts inside the room and faces away from the near wall', () => {
  startDocument(createScene(house()));
  const { eye, heading } = from([0, 20, 20], [0, 3.2, -4.9]);
  expect(eye.y).toBeCloseTo(1.65);
  expect(Math.abs(eye.z)).toBeLessThan(4.3);
  expect(heading.z).toBeGreaterThan(0.5);
});

test('from inside, it starts under the camera', () => {
  startDocument(createScene(house()));
  expect(from([3, 2.8, 1], [0, 0, 0]).eye.toArray()).toEqual([3, 1.95, 1].map((n) => expect.closeTo(n)));
});

test('with no floor, there is nowhere to start', () => {
  startDocument(createScene());
  expect(from([0, 5, 10], [0, 0, 0])).toBeUndefined();
});
