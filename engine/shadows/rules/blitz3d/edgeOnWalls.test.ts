import { expect, test } from 'vitest';
import { createScene } from '../../../scene/schema.ts';
import { planShadows } from '../../planner.ts';

const firstCascade = (direction, entities, settings = {}) =>
  planShadows(createScene({ settings, lights: [{ id: 'sun', type: 'directional', direction }], entities })).views[0][0];
const rounded = (values) => values.map((value) => Math.round(value * 1000) / 1000 + 0);
const crate = { id: 'crate', mesh: 'box', position: [-2, 1, 0], scale: [1, 2, 3] };

test('the faces that are edge-on to the sun are listed whole, the one toward the camera first', () => {
  const { walls } = firstCascade([0, -1, 1], [crate]);
  expect(walls.map(({ normal, bounds }) => [normal, bounds.min, bounds.max].flatMap(rounded))).toEqual([
    [1, 0, 0, -1.5, 0, -1.5, -1.5, 2, 1.5],
    [-1, 0, 0, -2.5, 0, -1.5, -2.5, 2, 1.5],
  ]);
});

test('a turned and mirrored crate keeps its outward normals', () => {
  const { walls } = firstCascade([1, -1, 1], [{ ...crate, rotation: [0, 45, 0], scale: [-1, 2, 3] }]);
  expect(walls.map(({ normal }) => rounded(normal))).toEqual([
    rounded([-Math.SQRT1_2, 0, Math.SQRT1_2]),
    rounded([Math.SQRT1_2, 0, -Math.SQRT1_2]),
  ]);
});

test.each([
  ['wide enough in the map', [0.2, -1, 1], crate, {}],
  ['no caster’s', [0, -1, 1], { ...crate, castShadows: false }, {}],
  ['behind the camera', [0, -1, 1], { ...crate, position: [0, 0, 30] }, {}],
  ['drawn with contact hardening off', [0, -1, 1], crate, { contactHardening: false }],
])('a face that is %s is not listed', (_, direction, entity, settings) => {
  expect(firstCascade(direction, [entity], settings).walls).toBeUndefined();
});

test('of more faces than a record holds, the longest are kept', () => {
  const posts = Array.from({ length: 20 }, (_, i) => ({
    id: `${i}`,
    mesh: 'box',
    position: [i / 10, 0, 0],
    scale: [0.05, 1, 0.05],
  }));
  const { walls } = firstCascade([0, -1, 1], [...posts, crate]);
  expect(walls).toHaveLength(11);
  expect(walls[0].bounds.min[0]).toBeCloseTo(-1.5);
});

test('a cascade is fitted to a ball, and not to the corners of its box', () => {
  // The box is 3.9 m across the light's diagonal, and would need a half width of 2 m or more.
  const ball = { id: 'ball', mesh: 'sphere', scale: [2.7, 2.7, 2.7] };
  const { halfWidth } = firstCascade(
    [1, -1, 1],
    [ball, { id: 'floor', mesh: 'plane', scale: [40, 1, 40], castShadows: false }],
  );
  expect(halfWidth).toBeGreaterThan(1.35);
  expect(halfWidth).toBeLessThan(1.6);
});
