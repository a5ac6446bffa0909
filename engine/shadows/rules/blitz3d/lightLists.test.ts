import { expect, test } from 'vitest';
import { lightLister } from '../../lightLists.ts';
import { planShadows } from '../../planner.ts';
import { sceneWith } from '../../testing/scenes.ts';

const UNIT_BOX = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };

function listOf(lights, settings, box = UNIT_BOX) {
  const scene = sceneWith(lights, settings);
  return lightLister(scene, planShadows(scene))(box);
}

/** Lights at growing distances: S casts and L does not. The farthest source ranks first. */
const row = (letters) =>
  [...letters].map((letter, i) => ({ position: [i + 1, 0, 0], shadows: { enabled: letter === 'S', priority: i } }));

test.each([
  ['nearest-per-entity', 'LLLLSSSS', [0, 1, 2, 3]],
  ['nearest-per-entity', 'LSSLLLS', [1, 2, 0, 3]],
  ['nearest-camera-first', 'LLLLSSSS', [7, 6, 5, 4]],
  ['nearest-camera-first', 'LSSLLLS', [6, 2, 1, 0]],
  ['nearest-camera-first', 'SSSSS', [4, 3, 2, 1]],
  ['nearest-camera-first', 'LS', [1, 0]],
])('%s with N = 4 turns %s into lights %j', (lightPolicy, letters, sent) => {
  const list = listOf(row(letters), { lightPolicy, lightsPerEntity: 4, shadowLightLimit: 8 });
  expect(list).toEqual({ nearby: [...letters].map((_, i) => i), sent });
});

test('submitted sends every enabled light in scene order, whatever N and the ranges are', () => {
  const lights = [{ enabled: false }, ...Array(10).fill({ position: [900, 0, 0] }), 'directional'];
  expect(listOf(lights, { lightsPerEntity: 1 }).sent).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

test('a source that cannot reach the entity is sent only under nearest-camera-first', () => {
  const lights = [{ position: [0, 2, 0] }, { position: [0, 0, 90], shadows: { priority: 1 } }];
  expect(listOf(lights, { lightPolicy: 'nearest-camera-first', lightsPerEntity: 1 }).sent).toEqual([1]);
  expect(listOf(lights, { lightPolicy: 'nearest-per-entity', lightsPerEntity: 1 }).sent).toEqual([0]);
});

test('a candidate that got no map is not moved to the front', () => {
  expect(listOf(row('LSS'), { lightPolicy: 'nearest-per-entity', shadowLightLimit: 1 }).sent).toEqual([2, 0, 1]);
});

test('nearby: directional lights first, then by distance to the centre, ties in scene order', () => {
  const lights = [
    { position: [0, 3, 0] },
    { position: [0, 0, 0] },
    { type: 'directional', position: [500, 0, 0] },
    { position: [3, 0, 0] },
    'directional',
  ];
  expect(listOf(lights, { lightPolicy: 'nearest-per-entity' }).nearby).toEqual([2, 4, 1, 0, 3]);
});

test('range is measured to the box and order to its centre, and the cone plays no part', () => {
  const wall = { min: [-50, 0, 0], max: [50, 1, 1] };
  const lights = [
    { position: [53, 5, 1], range: 5, direction: [1, 0, 0], innerAngle: 0, outerAngle: 1 },
    { position: [53, 5, 1], range: 4.99 },
    { position: [0, 15, 0] },
  ];
  expect(listOf(lights, { lightPolicy: 'nearest-per-entity' }, wall).nearby).toEqual([2, 0]);
});
