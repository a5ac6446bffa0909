import { expect, test } from 'vitest';
import { percentOf, probePixel, traceTruth } from '../../analysis/index.ts';
import { createScene } from '../../scene/schema.ts';
import { explainProblem, findRemedies } from '../../shadows/remedies.ts';
import { testGpu } from '../../testing/gpu.ts';
import { pixelOf } from '../../testing/pixels.ts';
import { floor, standing } from '../parts.ts';
import { FAULTS } from './index.ts';

const { renderer, context } = await testGpu();
const SIZE = { width: 192, height: 108 };

const open = (id) => () => FAULTS.find((fault) => fault.id === id).create();

/** A wall on a floor, under one light. */
const walled =
  (light, playcanvas, { lighting, camera } = {}) =>
  () =>
    createScene({
      settings: { rules: 'playcanvas', playcanvas: { shadowAtlasResolution: 1024, ...lighting } },
      camera: { position: [2, 5, 6], fov: 40, ...camera },
      lights: [{ id: 'light', position: [-3, 4, -1], direction: [3, -4, 1], ...light, shadows: { playcanvas } }],
      entities: [
        floor(30, [0.8, 0.8, 0.8]),
        standing('Wall', 'box', [-1, 0, 0], [0.3, 1.5, 2.5], {}, { rotation: [0, 20, 0] }),
      ],
    });
const [SUN, SPOT, OMNI] = ['directional', 'spot', 'point'].map((type) => ({ type }));
const SOUND = { shadowBias: 0.2, normalOffsetBias: 0.02 };
const SMALL_BOUNDS = { enabled: true, center: [-1, 0.5, 0], halfExtents: [0.3, 0.3, 0.3] };

async function measure(scene, lightId) {
  await renderer.settle(scene, { ...SIZE, mapsOnly: true });
  return (await traceTruth(renderer, { lightId })).lights[0];
}

test.each([
  ['the sun’s default bias', 'acne', /shadowBias of 0.05/, open('playcanvas-acne'), 'sun'],
  ['the default distance', 'range', /shadowDistance of 40 m/, open('playcanvas-distance'), 'sun'],
  ['too few slots', 'no-map', /no map/, open('playcanvas-slot'), 'lamp-5'],
  ['a spot’s default bias', 'acne', /shadowBias of 0.05/, walled(SPOT, {})],
  ['an omni’s default bias', 'acne', /is 1 cm at any slope/, walled(OMNI, {})],
  [
    'an omni’s bias over a long range',
    'detached',
    /is 2 m at any slope/,
    walled({ ...OMNI, range: 200 }, { shadowBias: 1 }),
  ],
  ['small bounds', 'range', /outside shadowBounds/, walled(SUN, { ...SOUND, shadowBounds: SMALL_BOUNDS })],
  ['a long distance', 'texels', /shadowDistance of 300 m/, walled(SUN, { ...SOUND, shadowDistance: 300 })],
])('%s: Truth finds %s, and the first remedy cures it', async (_, cause, sentence, create, lightId = 'light') => {
  const scene = create();
  const before = await measure(scene, lightId);
  expect(percentOf(before.causes[cause], before)).toBeGreaterThan(0.5);

  const problem = { lightId, cause, evidence: before.evidence[cause] };
  expect(explainProblem(scene, problem)).toMatch(sentence);
  const after = await measure(findRemedies(scene, context.limits, problem)[0].apply(scene), lightId);
  expect(percentOf(after.causes[cause], after)).toBeLessThan(0.1);
  expect(percentOf(after.wrong, after)).toBeLessThan(0.3);
});

test.each([SUN, SPOT, OMNI])('the probe names the caster of a $type light, from taps that add up', async (light) => {
  const scene = walled(light, SOUND, { lighting: { shadowType: 'SHADOW_PCF3_16F' } })();
  await renderer.settle(scene, SIZE);
  // The line from here to the light crosses the wall about 0.7 m up.
  const [probed] = (await probePixel(renderer, pixelOf(scene.camera, SIZE, [-0.5, 0, 0.1]))).lights;
  expect(probed.visibility).toBe(0);
  const [{ taps }] = probed.lookups;
  expect(taps.map(({ caster }) => caster.id)).toEqual(['wall', 'wall', 'wall', 'wall']);
  expect(taps.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 5);
});
