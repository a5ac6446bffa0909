import { describe, expect, test } from 'vitest';
import { poseScene } from '../../../scene/pose.ts';
import { createScene } from '../../../scene/schema.ts';
import { convertScene } from '../../convert.ts';
import { MIB } from '../../plan.ts';
import { explainVerdict, planShadows } from '../../planner.ts';
import { findCures } from '../../remedies.ts';
import { mapScale } from '../../scale.ts';
import { valueAt } from '../../settings.ts';
import { summarizePlan } from '../../summary.ts';
import { babylonRules } from './rules.ts';

const CRATE = { id: 'crate', mesh: 'box', position: [3, 1, -2], scale: [4, 2, 2] };
const CASCADED = { generator: 'CascadedShadowGenerator' };
const light = (type, babylon = {}, more = {}) => ({ id: type, type, shadows: { babylon }, ...more });
const spots = (count, babylon) => Array.from({ length: count }, (_, i) => light('spot', babylon, { id: `s${i}` }));
const sceneOf = (lights, { settings, ...more } = {}) =>
  createScene({ lights, entities: [CRATE], ...more, settings: { rules: 'babylon', ...settings } });
const codes = (scene, limits) => planShadows(scene, limits).diagnostics.map(({ code }) => code);

describe('admission', () => {
  test.each([
    ['directional', {}, 8 + 4],
    ['spot', { useFloat32TextureType: true }, 16 + 4],
    ['point', { useRedTextureFormat: true, ...CASCADED }, 6 * (2 + 4)],
    ['directional', CASCADED, 4 * (2 + 4)],
  ])('a %s light with %j takes %d MiB of colour and depth', (type, babylon, mib) => {
    expect(planShadows(sceneOf([light(type, babylon)])).allocatedBytes).toBe(mib * MIB);
  });

  test('a fifth enabled light keeps its map and lights nothing, until either cure', () => {
    const scene = sceneOf([light('point', {}, { enabled: false }), ...spots(5)]);
    const listed = (some) => summarizePlan(some, planShadows(some)).entities[0].lights;
    const plan = planShadows(scene);
    expect(listed(scene)).toEqual(['s0', 's1', 's2', 's3']);
    expect(plan.lights[5]).toMatchObject({ illuminates: false, bytes: 12 * MIB });
    expect(explainVerdict(scene, plan, plan.lights[5])).toMatch(/light 5.*maxSimultaneousLights.*first 4/);
    expect(plan.diagnostics).toMatchObject([{ code: 'lights-dropped', ids: ['s4'] }]);
    const [raise, reorder] = findCures(scene, plan.limits, 's4');
    expect(listed(raise.apply(scene))).toEqual(['s0', 's1', 's2', 's3', 's4']);
    expect(listed(reorder.apply(scene))).toEqual(['s0', 's1', 's2', 's4']);
  });

  test('PCSS takes two texture units a light, beside the BRDF table', () => {
    const settings = { babylon: { maxSimultaneousLights: 8 } };
    const limits = { maxSampledTexturesPerShaderStage: 16 };
    expect(codes(sceneOf(spots(7, { filter: 'FILTER_PCSS' }), { settings }), limits)).toEqual(['grain-differs']);
    expect(planShadows(sceneOf(spots(8, { filter: 'FILTER_PCSS' }), { settings }), limits).diagnostics).toMatchObject([
      { code: 'grain-differs' },
      { code: 'texture-units', needed: 17, present: 16, ids: ['crate'] },
    ]);
  });

  test('WebGL runs out of texture units however many this WebGPU adapter has', () => {
    const scene = sceneOf(spots(8, { filter: 'FILTER_PCSS' }), { settings: { babylon: { maxSimultaneousLights: 8 } } });
    expect(codes(scene, { maxSampledTexturesPerShaderStage: 48 })).toEqual(['grain-differs', 'texture-units']);
  });

  test.each([
    ['filter-not-modelled', [light('spot', { filter: 'FILTER_BLUREXPONENTIALSHADOWMAP' })]],
    ['grain-differs', [light('spot', { filter: 'FILTER_PCSS' })]],
    ['half-float-rounding', [light('directional', { autoCalcShadowZBounds: true })]],
    ['half-float-rounding', [light('spot', { shadowMaxZ: 8, bias: 0.0004 })]],
    ['filter-replaced', [light('point', { filter: 'FILTER_PCSS' })]],
    ['filter-replaced', [light('directional', { ...CASCADED, filter: 'FILTER_POISSONSAMPLING', bias: 0.001 })]],
    ['bad-projection', [light('spot', {}, { outerAngle: 90 })]],
    ['bad-projection', [light('point', { shadowMinZ: 0 })]],
    ['bad-projection', [light('directional', { shadowMinZ: 9, shadowMaxZ: 9 })]],
    ['cascades-inherit-shadow', [light('spot'), light('directional', { ...CASCADED, cascaded: { shadowMaxZ: 20 } })]],
    ['cookies-not-modelled', [light('spot', {}, { cookie: 'builtin:window' })]],
    ['tint-unsupported', [light('spot', {}, { shadows: { strength: 0.5 } })]],
    ['fog-not-modelled', [], { fog: { enabled: true } }],
    ['over-budget', [light('spot')], { settings: { budgetMiB: 11 } }],
  ])('%s is named, and the views stay finite', (code, lights, more) => {
    const plan = planShadows(sceneOf(lights, more));
    expect(plan.diagnostics.map((each) => each.code)).toEqual([code]);
    expect(plan.sources).toHaveLength(lights.length);
    expect(plan.views.flat().every(({ clipFromWorld }) => clipFromWorld.every(Number.isFinite))).toBe(true);
  });
});

describe('a directional light’s box', () => {
  // Looking along −Z from the origin, right is +X and up is +Y.
  const sun = (babylon) => light('directional', babylon, { position: [0, 0, 0], direction: [0, 0, -1] });
  const viewOf = (scene) => planShadows(scene).views[0][0];
  function sides(scene) {
    const { centre, halfWidth, halfHeight, up, near, far } = viewOf(scene);
    const y = centre[1] * up[1];
    return [centre[0] - halfWidth, centre[0] + halfWidth, y - halfHeight, y + halfHeight, near, far];
  }
  const near = (...values) => values.map((value) => expect.closeTo(value, 5));

  test('holds the casters and a tenth more on each side, between the camera’s planes or the casters’', () => {
    expect(sides(sceneOf([sun()]))).toEqual(near(0.6, 5.4, -0.2, 2.2, 0.1, 500));
    expect(sides(sceneOf([sun({ autoCalcShadowZBounds: true })]))).toEqual(near(0.6, 5.4, -0.2, 2.2, 1, 3));
  });

  test('keeps its other sides when one is dragged', () => {
    const scene = sceneOf([sun({ autoCalcShadowZBounds: true })]);
    const drag = (from, side, metres) => ({
      ...from,
      lights: [babylonRules.boxSetters(poseScene(from), from.lights[0], viewOf(from))[side](metres)],
    });
    expect(sides(drag(scene, 'far', 9))).toEqual(near(0.6, 5.4, -0.2, 2.2, 1, 9));
    const widened = drag(scene, 'left', -4);
    expect(sides(widened)).toEqual(near(-4, 5.4, -0.2, 2.2, 1, 3));
    // The view is upside down.
    expect(sides(drag(widened, 'bottom', -6))).toEqual(near(-4, 5.4, -0.2, 6, 1, 3));
  });

  test('shows its bias in metres: half as much under PCF', () => {
    const shown = (filter) => {
      const scene = sceneOf([sun({ filter, bias: 0.01, shadowMinZ: 0, shadowMaxZ: 50 })]);
      const [posed] = scene.lights;
      const fields = babylonRules.presentation.lightFields(poseScene(scene), posed);
      expect(fields.filter(({ path }) => valueAt(posed.shadows, path) === undefined)).toEqual([]);
      return fields.find(({ label }) => label === 'bias').comesTo(mapScale(scene.camera, posed, [viewOf(scene)]));
    };
    expect(shown('FILTER_NONE')).toMatch(/^50 cm/);
    expect(shown('FILTER_PCF')).toMatch(/^25 cm/);
  });
});

test('a converted scene keeps every light, each shadow’s strength, a 90° spot and the shadow of dense glass', () => {
  const lights = spots(6).map((spot) => ({ ...spot, outerAngle: 90, shadows: { strength: 0.75 } }));
  const entities = [{ ...CRATE, material: { alphaMode: 'blend', opacity: 0.8 } }];
  const converted = convertScene(createScene({ lights, entities }), 'babylon');
  expect(codes(converted)).toEqual([]);
  expect(converted.lights[0].shadows.babylon).toMatchObject({ darkness: 0.25, transparencyShadow: true });
});
