import { describe, expect, test } from 'vitest';
import { createScene } from '../scene/schema.ts';
import { convertScene } from './convert.ts';
import { explainVerdict, planShadows } from './planner.ts';
import { findCures } from './remedies.ts';
import { allRules } from './rules/registry.ts';

const floor = { id: 'floor', mesh: 'plane', scale: [20, 1, 20] };
const entities = [floor, { id: 'crate', mesh: 'box', position: [0, 1, 0] }];
const cascaded = {
  three: { cascades: 'csm' },
  babylon: { generator: 'CascadedShadowGenerator' },
  playcanvas: { numCascades: 4 },
};
const lightsWith = (shadows = {}, more = {}) =>
  ['directional', 'spot', 'point'].map((type) => ({ id: type, type, position: [0, 4, 0], shadows, ...more }));

const SCENES = {
  'no lights': { entities },
  'no entities': { lights: lightsWith() },
  'no casters': { lights: lightsWith(cascaded), entities: [{ ...floor, castShadows: false }] },
  'one flat caster': { lights: lightsWith({ babylon: { autoCalcShadowZBounds: true } }), entities: [floor] },
  'nothing in range': { lights: lightsWith({}, { range: 0.01 }), entities },
  'thirty spots': {
    lights: Array.from({ length: 30 }, (_, i) => ({ id: `${i}`, type: 'spot', position: [i / 9, 4, 0] })),
    entities,
  },
  'a cone of 90°': { lights: lightsWith({}, { outerAngle: 90 }), entities },
  'huge maps': {
    lights: lightsWith({
      three: { mapSize: [65_536, 1] },
      babylon: { mapSize: 16_384 },
      playcanvas: { shadowResolution: 16_384 },
    }),
    entities,
  },
  'near past far': {
    lights: lightsWith({
      three: { camera: { near: 600 } },
      babylon: { shadowMinZ: 9, shadowMaxZ: 9 },
      playcanvas: { shadowDistance: 0.001 },
    }),
    entities,
  },
  'cascades that end before the near plane': {
    lights: lightsWith({
      three: { cascades: 'sun', camera: { far: 0 } },
      babylon: { ...cascaded.babylon, cascaded: { shadowMaxZ: 0.001 } },
      playcanvas: { numCascades: 4, shadowDistance: 0.001 },
    }),
    entities,
  },
  'a box with no width': {
    lights: lightsWith({
      three: { camera: { left: 5 } },
      babylon: { autoUpdateExtends: false, orthoLeft: 1, orthoRight: 1 },
      playcanvas: { shadowBounds: { enabled: true, halfExtents: [0, 0, 0] } },
    }),
    entities,
  },
  'an orthographic camera': { lights: lightsWith(cascaded), entities, camera: { projection: 'orthographic' } },
};

function expectSoundPlan(scene) {
  const plan = planShadows(scene);
  for (const view of plan.views.flat())
    expect([...view.clipFromWorld, view.texelSize].every(Number.isFinite)).toBe(true);
  for (const { width, height } of plan.textures)
    expect(Math.max(width, height)).toBeLessThanOrEqual(plan.limits.maxTextureDimension2D);
  for (const verdict of plan.lights) expect(explainVerdict(scene, plan, verdict)).not.toMatch(/NaN|undefined|Infinity/);
  return plan;
}

describe.each([...allRules().keys()])('under %s', (rules) => {
  test.each(Object.keys(SCENES))('a scene with %s is planned, cured and converted', (name) => {
    const scene = createScene({ ...SCENES[name], settings: { rules } });
    const { limits } = expectSoundPlan(scene);
    for (const { id } of scene.lights.slice(0, 3))
      for (const cure of findCures(scene, limits, id)) expectSoundPlan(cure.apply(scene));
    for (const target of allRules().keys()) {
      const converted = convertScene(scene, target);
      expectSoundPlan(converted);
      // The schema refuses a setting that is out of its range.
      expect(createScene(converted).lights).toEqual(converted.lights);
    }
  });
});
