import { expect, test } from 'vitest';
import { percentOf, traceTruth } from '../../../analysis/index.ts';
import { probedProblem, probePixel } from '../../../analysis/probe/index.ts';
import { BABYLON_FAULTS } from '../../../samples/gallery/babylon.ts';
import { createScene } from '../../../scene/schema.ts';
import { testGpu } from '../../../testing/gpu.ts';
import { pixelOf, rgbAt } from '../../../testing/pixels.ts';
import { convertScene } from '../../convert.ts';
import { explainProblem, findRemedies } from '../../remedies.ts';

const { renderer, context, draw } = await testGpu(16);
const SIZE = { width: 160, height: 100 };
const open = (id) => BABYLON_FAULTS.find((fault) => fault.id === `babylon-${id}`).create();

async function trace(scene) {
  await renderer.settle(scene, { ...SIZE, mapsOnly: true });
  return (await traceTruth(renderer)).lights[0];
}

const FLOOR = { id: 'floor', mesh: 'plane', scale: [16, 1, 16] };
const CRATE = { id: 'crate', mesh: 'box', position: [0, 1, 0], scale: [2, 2, 2] };
const SOUND = { mapSize: 512, filter: 'FILTER_PCF', filteringQuality: 'QUALITY_LOW', bias: 0.0002, normalBias: 0.05 };

function yard(type, babylon, caster = CRATE) {
  const light = { id: 'light', type, position: [-5, 6, 0], direction: [5, -6, 0.5], intensity: 60 };
  return createScene({
    settings: { rules: 'babylon' },
    camera: { position: [3, 7, 7], far: 100 },
    lights: [{ ...light, shadows: { babylon: { ...SOUND, ...babylon } } }],
    entities: [FLOOR, caster],
  });
}

const CASCADES = { generator: 'CascadedShadowGenerator', bias: 0.002 };
const GLASS = { ...CRATE, position: [0, 2, 0], material: { alphaMode: 'blend', opacity: 0.9 } };

test.each([
  ['the gallery’s default bias', open('acne'), 'acne', /half floats step/, /^Set bias to .* normalBias/],
  ['the gallery’s casting ground', open('ground'), 'texels', /to hold every caster/, /CascadedShadowGenerator/],
  [
    'the gallery’s short planes',
    open('planes'),
    'range',
    /autoCalcShadowZBounds ends/,
    /autoCalcShadowZBounds to false/,
  ],
  [
    'a small fixed box',
    yard('directional', { shadowFrustumSize: 2 }),
    'range',
    /1 m from the light’s axis/,
    /shadowFrustumSize/,
  ],
  ['a sun’s near plane', yard('directional', { shadowMinZ: 8.2 }), 'near', /starts 8.2 m/, /shadowMinZ/],
  [
    'short cascades',
    yard('directional', { ...CASCADES, cascaded: { shadowMaxZ: 9 } }),
    'range',
    /end 9 m/,
    /shadowMaxZ/,
  ],
  ['a narrow spot map', yard('spot', { shadowAngleScale: 0.2 }), 'range', /8° from the axis/, /shadowAngleScale to 1/],
  ['a spot’s large bias', yard('spot', { bias: 0.02 }), 'detached', /bias of 0.02/, /^Set bias/],
  [
    'a point light’s defaults',
    yard('point', { filter: null, bias: 0.00005, normalBias: 0 }),
    'acne',
    /0.00005/,
    /^Set bias/,
  ],
  ['glass', yard('directional', {}, GLASS), 'transparent', /transparencyShadow is off/, /transparencyShadow to true/],
])('%s is explained, and cured by its first remedy', async (_, scene, cause, reason, label) => {
  const before = await trace(scene);
  const problem = { lightId: before.lightId, cause, evidence: before.evidence[cause] };
  const [remedy] = findRemedies(scene, context.limits, problem);
  expect(percentOf(before.causes[cause], before)).toBeGreaterThan(0.5);
  expect(before.causes[cause]).toBeGreaterThan(before.wrong / 2);
  expect(explainProblem(scene, problem)).toMatch(reason);
  expect(remedy.label).toMatch(label);
  expect((await trace(remedy.apply(scene))).wrong).toBeLessThan(before.wrong / 8);
});

test('the probe blames the list for the gallery’s fifth light, and its first remedy lights the floor', async () => {
  const scene = open('fifth');
  const pixel = pixelOf(scene.camera, SIZE, [3.4, 0, 0.6]);
  const dark = rgbAt(await draw(scene, SIZE), pixel)[0];
  const problem = probedProblem((await probePixel(renderer, pixel)).lights[4]);
  expect(problem.cause).toBe('not-listed');
  const [remedy] = findRemedies(scene, context.limits, problem);
  expect(scene.notes).toContain(remedy.label);
  expect(rgbAt(await draw(remedy.apply(scene), SIZE), pixel)[0]).toBeGreaterThan(dark + 60);
});

test('of 30 shadowed spots on a 16-texture adapter, the first 29 light and shadow, and the last does not', async () => {
  const places = Array.from({ length: 30 }, (_, i) => [(i % 6) * 3 - 7.5, Math.floor(i / 6) * 3 - 6]);
  const scene = createScene({
    settings: { rules: 'babylon', babylon: { maxSimultaneousLights: 29 }, ambient: [0, 0, 0], antialias: false },
    camera: { position: [0, 30, 0.01], projection: 'orthographic', height: 16 },
    lights: places.map(([x, z], i) => ({
      ...{ id: `spot ${i}`, type: 'spot', position: [x, 2, z], intensity: 10, innerAngle: 30, outerAngle: 35 },
      shadows: { babylon: { mapSize: 64, bias: 0.001 } },
    })),
    entities: [
      { ...FLOOR, scale: [20, 1, 20] },
      // A quarter of the way down, so its shadow is four times as large: from 0.2 to 1 m along X.
      ...places.map(([x, z], i) => ({
        id: `card ${i}`,
        mesh: 'plane',
        position: [x + 0.15, 1.5, z],
        scale: [0.2, 1, 0.2],
      })),
    ],
  });
  const picture = await draw(scene, SIZE);
  const litAt = (dx) => places.map(([x, z]) => rgbAt(picture, pixelOf(scene.camera, SIZE, [x + dx, 0, z]))[0] > 50);
  expect(litAt(-0.6)).toEqual(places.map((_, i) => i < 29));
  expect(litAt(0.6)).not.toContain(true);
});

test.each(['directional', 'spot', 'point'])('a %s light converted from the default rules is sound', async (type) => {
  const given = yard(type, {});
  const lights = given.lights.map((light) => ({ ...light, shadows: { resolution: 512 } }));
  const truth = await trace(convertScene(createScene({ ...given, settings: {}, lights }), 'babylon'));
  expect(percentOf(truth.wrong, truth)).toBeLessThan(0.2);
});
