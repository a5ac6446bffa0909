import { expect, test } from 'vitest';
import { measureShimmer, percentOf, traceTruth, tuneBiases, withBiases } from '../../analysis/index.ts';
import { findCures, findRemedies } from '../../shadows/remedies.ts';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels, pixelOf, rgbAt, toLinear } from '../../testing/pixels.ts';
import { FAULTS } from './index.ts';

const gpu = await testGpu();
const limited = await testGpu(16);
const { renderer, context } = gpu;
const SIZE = { width: 192, height: 108 };

const open = (id) => FAULTS.find((fault) => fault.id === id).create();
const show = (scene) => renderer.settle(scene, { ...SIZE, mapsOnly: true });
const withSettings = (scene, changes) => ({ ...scene, settings: { ...scene.settings, ...changes } });

async function measure(scene, lightId) {
  await show(scene);
  const [truth] = (await traceTruth(renderer, { lightId })).lights;
  return { truth, share: (cause) => percentOf(truth.causes[cause], truth) };
}

test.each([
  ['acne', 'acne', 20],
  ['floating', 'detached', 0.5],
  ['leak', 'leak', 1],
  ['seams', 'leak', 0.3],
])('%s: Truth blames %s first, and its cure removes it', async (id, cause, least) => {
  const scene = open(id);
  const before = await measure(scene);
  expect(before.share(cause)).toBeGreaterThan(least);
  expect(before.truth.causes[cause]).toBeGreaterThan(0.9 * before.truth.wrong);

  const { lightId } = before.truth;
  const [remedy] = findRemedies(scene, context.limits, { lightId, cause, evidence: before.truth.evidence[cause] });
  expect(scene.notes).toContain(remedy.label);
  const cured =
    remedy.tool === 'tune'
      ? withBiases(scene, lightId, (await tuneBiases(renderer, lightId)).best)
      : remedy.apply(scene);
  const after = await measure(cured);
  for (const artefact of ['acne', 'detached', 'leak']) expect(after.share(artefact)).toBeLessThan(0.05);
});

test.each([
  ['slot', 'middle', 'over-limit'],
  ['medium', 'lantern', 'needs-high-quality'],
  ['ninth', 'flood', 'beyond-first-eight'],
  ['budget', 'lamp', 'over-budget'],
])('%s: the shadow of %s is missing as %s, and the first cure brings it back', async (id, lightId, reason) => {
  const scene = open(id);
  const { plan } = await show(scene);
  expect(plan.lights.find((light) => light.id === lightId).reason).toBe(reason);
  expect((await measure(scene, lightId)).share('no-map')).toBeGreaterThan(5);

  const { truth } = await measure(findCures(scene, context.limits, lightId)[0].apply(scene), lightId);
  expect(truth.causes['no-map']).toBe(0);
  expect(percentOf(truth.wrong, truth)).toBeLessThan(0.3);
});

test.each([
  ['corners', 'contactHardening'],
  ['bent', 'faceNormalBias'],
  ['near', 'nearClamping'],
  ['wasted', 'cascadeFitting'],
])('%s: Truth finds wrong pixels until %s is turned on', async (id, setting) => {
  const scene = open(id);
  const before = (await measure(scene)).truth.wrong;
  const after = (await measure(withSettings(scene, { [setting]: true }))).truth.wrong;
  expect(before).toBeGreaterThan(10);
  expect(after).toBeLessThan(before / 5);
});

test.each([
  // The lattice's bars take 26% of the width each way.
  ['fence', 'cutOutCoverage', [0.3, 0, -6], 0.74 ** 2],
  // The first post stands 1.2 m out at 10°, and its shadow runs on to 2.2 m.
  ['wide', 'spotHemicube', [1.87, 0, 0.33], 0],
])('%s: a shadow is too faint until %s is turned on', async (id, setting, point, right) => {
  const scene = withSettings(open(id), { antialias: false });
  const size = { width: 384, height: 216 };
  const error = async (variant) => {
    const picture = await gpu.draw(variant, { ...size, view: 'visibility' });
    return toLinear(rgbAt(picture, pixelOf(scene.camera, size, point))[0]) - right;
  };
  expect(await error(scene)).toBeGreaterThan(0.3);
  expect(Math.abs(await error(withSettings(scene, { [setting]: true })))).toBeLessThan(0.15);
});

test('shimmer: most edges flicker until the cascades snap', async () => {
  const score = async (scene) => {
    await show(scene);
    return measureShimmer(renderer, 'sun', { show: (camera) => show({ ...scene, camera }) });
  };
  const scene = open('shimmer');
  expect((await score(scene)).score).toBeGreaterThan(30);
  // Snapped, the texels stay where they are in the world, so no point's visibility can change.
  const snapped = await score(withSettings(scene, { cascadeSnapping: true }));
  expect(snapped.edgePixels).toBeGreaterThan(300);
  expect(snapped.score).toBeLessThan(1);
});

test('step: visibility jumps along the beam’s shadow until the cascades blend', async () => {
  /** The largest change across the end of the first cascade, along lines that run beside the shadow's straight edges. */
  async function largestJump(scene) {
    const size = { width: 480, height: 270 };
    const picture = await gpu.draw(withSettings(scene, { antialias: false }), { ...size, view: 'visibility' });
    const { to } = picture.report.sources[0].views[0].slice;
    const { position, target } = scene.camera;
    const forward = target.map(
      (value, i) => (value - position[i]) / Math.hypot(...target.map((v, j) => v - position[j])),
    );
    // The sun is at 45°, so the beam's corners at (-2.5, 1.9) and (-1.9, 2.2) put its shadow from x = -0.6 to 0.3.
    const jumps = [-0.75, -0.7, 0.2, 0.25].flatMap((x) => {
      const z = position[2] + (to - (x - position[0]) * forward[0] + position[1] * forward[1]) / forward[2];
      const values = [0.04, -0.04].map((dz) => rgbAt(picture, pixelOf(scene.camera, size, [x, 0, z + dz]))[0]);
      return Math.abs(values[0] - values[1]) / 255;
    });
    return Math.max(...jumps);
  }
  const scene = open('step');
  const before = await largestJump(scene);
  expect(before).toBeGreaterThan(0.15);
  expect(await largestJump(withSettings(scene, { cascadeBlending: true }))).toBeLessThan(before / 3);
});

test('sixteen: the lamp’s pattern is missing at 16 textures, and back with more', async () => {
  const fault = FAULTS.find(({ id }) => id === 'sixteen');
  expect(fault.textureLimit).toBe(16);
  const scene = withSettings(fault.create(), { antialias: false });
  const plain = { ...scene, lights: scene.lights.map((light) => ({ ...light, cookie: null })) };

  const broken = await limited.draw(scene);
  expect(broken.report.plan.diagnostics.map(({ code }) => code)).toEqual(['cookies-omitted', 'standard-fallback']);
  expect(differingPixels(broken, await limited.draw(plain))).toBe(0);
  const cured = await gpu.draw(scene);
  expect(cured.report.plan.diagnostics).toEqual([]);
  expect(differingPixels(cured, await gpu.draw(plain), 20)).toBeGreaterThan(1000);
});
