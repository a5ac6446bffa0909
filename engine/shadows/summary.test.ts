import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createScene } from '../scene/schema.ts';
import { planShadows } from './planner.ts';
import { summarizePlan } from './summary.ts';
import { limitsOf, sceneWith } from './testing/scenes.ts';

const CASES = new URL('../../../shared/cases/plan.json', import.meta.url);

if (existsSync(CASES)) {
  test.each(JSON.parse(readFileSync(CASES, 'utf8')))('worked case: $name', ({ textureLimit, scene, expected }) => {
    const full = createScene(scene);
    const summary = summarizePlan(full, planShadows(full, limitsOf(textureLimit)));
    expect({ ...summary, diagnosticCodes: summary.diagnostics.map(({ code }) => code) }).toMatchObject(expected);
  });
} else test('worked cases', ({ skip }) => skip('../shared/cases/plan.json is absent'));

test('a lamp and a crate with every default', () => {
  const scene = createScene({ lights: [{ id: 'lamp', type: 'spot' }], entities: [{ id: 'crate', mesh: 'box' }] });
  const lamp = { id: 'lamp', illuminates: true, status: 'admitted', rank: 1, reason: null };
  expect(summarizePlan(scene, planShadows(scene))).toMatchObject({
    budgetBytes: 536870912,
    allocatedBytes: 16777216,
    lights: [{ ...lamp, resolution: 2048, layers: 1, bytes: 16777216 }],
    entities: [{ id: 'crate', material: 'classic', lights: ['lamp'] }],
    diagnostics: [],
  });
});

test('a light list is measured from the world box, through parents, and a group has none', () => {
  const lights = [
    { enabled: false, position: [100, 0, 0] },
    { position: [0, 0, 0], range: 3 },
    // The child's box is 2 m wide about x = 100, so it ends at 101.
    { position: [104, 0, 0], range: 3 },
    { position: [104.01, 0, 0], range: 3 },
  ];
  const entities = [
    { id: 'child', mesh: 'box', parent: 'group', position: [50, 0, 0] },
    { id: 'group', scale: [2, 2, 2] },
  ];
  const scene = sceneWith(lights, { lightPolicy: 'nearest-per-entity' }, { entities });
  expect(summarizePlan(scene, planShadows(scene)).entities).toEqual([
    { id: 'child', material: 'classic', lights: ['c'] },
  ]);
});
