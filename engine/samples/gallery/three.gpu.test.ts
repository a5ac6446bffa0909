import { expect, test } from 'vitest';
import { percentOf, traceTruth } from '../../analysis/index.ts';
import { createScene } from '../../scene/schema.ts';
import { admitShadows } from '../../shadows/planner.ts';
import { explainProblem, findRemedies } from '../../shadows/remedies.ts';
import { testGpu } from '../../testing/gpu.ts';
import { pixelOf, rgbAt } from '../../testing/pixels.ts';
import { FAULTS } from './index.ts';

const { renderer, context, draw } = await testGpu(16);
const SIZE = { width: 160, height: 90 };
const open = (id) => FAULTS.find((fault) => fault.id === id).create();

async function measure(scene) {
  await renderer.settle(scene, { ...SIZE, mapsOnly: true });
  return (await traceTruth(renderer, { lightId: scene.lights[0].id })).lights[0];
}

async function expectCured(scene, cause, explanation, label) {
  const before = await measure(scene);
  expect(percentOf(before.causes[cause], before)).toBeGreaterThan(0.5);
  expect(before.causes[cause]).toBeGreaterThan(0.8 * before.wrong);
  const problem = { lightId: before.lightId, cause, evidence: before.evidence[cause] };
  expect(explainProblem(scene, problem)).toMatch(explanation);
  const [remedy] = findRemedies(scene, context.limits, problem);
  expect(remedy.label).toMatch(label);
  const after = await measure(remedy.apply(scene));
  expect(after.causes[cause]).toBeLessThan(0.02 * before.causes[cause]);
  expect(percentOf(after.wrong, after)).toBeLessThan(0.3);
}

test.each([
  [
    'three-box',
    'range',
    /camera\.left, −5 m and shadow\.camera\.right, 5 m/,
    /^Set shadow\.camera\.left to −\d.* and right to \d/,
  ],
  ['three-side', 'side', /only the back faces.*Awning/, 'Set shadowSide to DoubleSide on Awning'],
  ['three-acne', 'acne', /bias is 0 and normalBias is 0/, /^Set shadow\.normalBias to 0\.0\d+$/],
])('%s: Truth blames %s, names the setting, and its first remedy cures it', (id, ...expected) =>
  expectCured(open(id), ...expected),
);

/** A slab a metre above the floor, or another caster, under one light. */
const staged = (light, three, caster = {}) =>
  createScene({
    settings: { rules: 'three' },
    camera: { position: [0, 6, 7] },
    lights: [{ id: 'light', position: [2, 5, 0], direction: [-2, -5, 0], ...light, shadows: { three } }],
    entities: [
      { id: 'floor', mesh: 'plane', scale: [12, 1, 12], castShadows: false },
      { id: 'slab', mesh: 'box', position: [0, 1, 0], scale: [3, 0.2, 3], ...caster },
    ],
  });
const SUN = { type: 'directional' };

test.each([
  [
    'a near plane past the caster',
    staged({ type: 'point' }, { camera: { near: 4.5 } }),
    'near',
    /camera\.near, 4\.5 m/,
    /camera\.near/,
  ],
  [
    'a box that starts past the caster',
    staged({ ...SUN, position: [0, 0, 0] }, {}),
    'near',
    /camera\.near/,
    /camera\.near to −/,
  ],
  ['a low focus', staged({ type: 'spot' }, { focus: 0.3 }), 'range', /24° of the cone’s 80°/, 'Set shadow.focus to 1'],
  [
    'a bias of five metres',
    staged(SUN, { bias: -0.01 }),
    'detached',
    /up to 5 m|up to 4\.99 m/,
    /^Set shadow\.bias to 0/,
  ],
  ['a short SunLight', staged(SUN, { cascades: 'sun', camera: { far: 5 } }), 'range', /SunLight/, /camera\.far/],
  ['a short CSM', staged(SUN, { cascades: 'csm', csm: { maxFar: 5 } }), 'range', /csm\.maxFar/, /csm\.maxFar/],
  [
    'glass',
    staged(SUN, {}, { material: { alphaMode: 'blend', opacity: 0.1 } }),
    'transparent',
    /solid shadow/,
    /^Test the alpha/,
  ],
])('%s is found, named and cured', (_, ...given) => expectCured(...given));

test('three-units: thirty spots draw on 16 textures, three.js’s limit is named, and the remedy meets it', async () => {
  const scene = open('three-units');
  const size = { width: 240, height: 200 };
  const camera = { ...scene.camera, projection: 'orthographic', position: [0, 20, 0], target: [0, 0, 0], height: 20 };
  const settings = { ...scene.settings, ambient: [0, 0, 0], antialias: false };
  const picture = await draw({ ...scene, settings, camera }, size);
  for (const { position } of scene.lights) {
    // Each lamp is 1.5 m left of its plinth, which is 0.7 m wide, so the shadow lies to the right of that.
    const floorAt = (dx) => rgbAt(picture, pixelOf(camera, size, [position[0] + 1.5 + dx, 0, position[2] - 1.2]))[0];
    expect(floorAt(0.7)).toBeLessThan(floorAt(-1.1) / 4);
    expect(floorAt(-1.1)).toBeGreaterThan(40);
  }

  const [{ cause, ids, ...diagnostic }] = picture.report.plan.diagnostics;
  // One more unit holds MeshStandardMaterial's DFG table.
  expect(diagnostic).toMatchObject({ code: 'texture-units', needed: 31, present: 16 });
  const [remedy] = findRemedies(scene, context.limits, { lightId: ids[0], cause });
  expect(admitShadows(remedy.apply(scene), context.limits)).toMatchObject({ diagnostics: [], sources: { length: 15 } });
});
