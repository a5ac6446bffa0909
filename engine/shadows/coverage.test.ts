import { expect, test } from 'vitest';
import { lookBasis } from '../math/vectors.ts';
import { createLight, createScene } from '../scene/schema.ts';
import { coverBox, coverPlanes, sceneCoverage } from './coverage.ts';

const YARD = sceneCoverage(
  createScene({
    entities: [
      { id: 'floor', mesh: 'plane', scale: [100, 1, 100], castShadows: false },
      { id: 'crate', mesh: 'box', position: [10, 1, 0], scale: [4, 2, 2] },
      { id: 'elsewhere', mesh: 'box', position: [900, 50, 0], receiveShadows: false },
    ],
  }),
);

test('a box holds the casters over the receivers with a small margin, and no caster beside them', () => {
  // Looking straight down from 20 m, right is +X.
  const box = coverBox([0, 20, 0], lookBasis([0, -1, 0]), YARD);
  const tight = { left: 8, right: 12, bottom: -1, top: 1, near: 18, far: 20 };
  for (const [low, high] of [
    ['left', 'right'],
    ['bottom', 'top'],
    ['near', 'far'],
  ]) {
    for (const margin of [tight[low] - box[low], box[high] - tight[high]]) {
      expect(margin).toBeGreaterThan(0);
      expect(margin).toBeLessThan((tight[high] - tight[low]) * 0.06);
    }
  }
});

test('a lamp’s planes hold its nearest caster on any face, and end at its range or the last receiver', () => {
  const planes = (range) => coverPlanes(createLight({ id: 'lamp', type: 'point', position: [10, 5, 0], range }), YARD);
  expect(planes(20)).toMatchObject({ far: 20 });
  expect(planes(20).near * Math.sqrt(3)).toBeLessThan(3);
  expect(planes(20).near).toBeGreaterThan(1);
  const corner = Math.hypot(60, 5, 50);
  expect(planes(500).far / corner).toBeGreaterThan(1);
  expect(planes(500).far / corner).toBeLessThan(1.06);
});
