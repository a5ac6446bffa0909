import { expect, test } from 'vitest';
import { convertScene } from '../shadows/convert.ts';
import { testGpu } from '../testing/gpu.ts';
import { expectLinear, rgbOf } from '../testing/pixels.ts';
import { plainScene, SUN, withSettings } from '../testing/scenes.ts';
import { autoTune } from './autoTune.ts';

const { renderer, draw } = await testGpu();
const SIZE = { width: 96, height: 64 };

/** A sun at 45° throws the shadow of a slab 2 m up onto x = 9, which is outside three.js's default box. */
const YARD = plainScene({
  camera: { position: [8, 7, 7], target: [8, 0, 0], far: 60 },
  lights: [{ ...SUN, position: [-10, 10, 0], direction: [1, -1, 0] }],
  entities: [
    { id: 'floor', mesh: 'plane', scale: [30, 1, 30], material: { color: [0.5, 0.5, 0.5] } },
    { id: 'slab', mesh: 'box', position: [7, 2, 0], scale: [2, 0.5, 3] },
  ],
});

async function expectSound(scene) {
  const picture = await draw(scene, SIZE);
  expectLinear(rgbOf(picture, scene, [9, 0, 0]), 0);
  expectLinear(rgbOf(picture, scene, [9, 0, 3]), 0.5 * Math.SQRT1_2);
}

test('under three.js’s rules, auto-tune fits a box that misses the shadow', async () => {
  const tuned = await autoTune(renderer, withSettings(YARD, { rules: 'three' }), { ...SIZE, target: 0.5 });
  expect(tuned.lights).toMatchObject([{ lightId: 'sun', meetsTarget: true }]);
  expect(tuned.lights[0].wrongBefore).toBeGreaterThan(1);
  await expectSound(tuned.scene);
});

test.each(['babylon', 'playcanvas'])(
  'a scene converted to %s is tuned to a smaller map that is still sound',
  async (rules) => {
    const tuned = await autoTune(renderer, convertScene(YARD, rules), { ...SIZE, target: 0.5 });
    expect(tuned.lights).toMatchObject([{ meetsTarget: true }]);
    expect(tuned.bytes).toBeLessThan(tuned.bytesBefore);
    await expectSound(tuned.scene);
  },
);
