import { afterAll, expect, test } from 'vitest';
import { ownTestGpu, testGpu } from '../testing/gpu.ts';
import { expectLinear, rgbOf } from '../testing/pixels.ts';
import { expectTraced } from '../testing/reference.ts';
import { FLOOR, OVERHEAD, plainScene, SUN } from '../testing/scenes.ts';

const { context, draw } = await testGpu();
const doomed = await ownTestGpu();

const crateUnder = (light) =>
  plainScene({
    lights: [light],
    entities: [FLOOR, { id: 'crate', mesh: 'box', position: [0, 1, 0], scale: [2, 2, 2] }],
  });
const lamp = (id) => ({
  id,
  type: 'spot',
  position: [-4, 6, -3],
  direction: [4, -6, 3],
  intensity: 90,
  shadows: { resolution: 2048 },
});

afterAll(() => delete context.device.createTexture);

/** Running out of memory gives an invalid texture and a late error. So does asking for a texture with no width. */
function refuseMapsAbove(resolution) {
  delete context.device.createTexture;
  const create = context.device.createTexture.bind(context.device);
  context.device.createTexture = (wanted) =>
    create(wanted.label.startsWith('shadow map') && wanted.size[0] > resolution ? { ...wanted, size: [0, 1] } : wanted);
}

test('a refused map is lowered, the report says so, and the plan stays', async () => {
  refuseMapsAbove(512);
  const scene = crateUnder(lamp('lowered'));
  const picture = await draw(scene);
  expectTraced(picture, scene, ['lowered'], { margin: 3 });
  expect(picture.report).toMatchObject({
    plan: { lights: [{ status: 'admitted', resolution: 2048 }] },
    sources: [{ state: 'live', resolution: 512 }],
    warnings: [expect.stringMatching(/refused .* lowered.* 512/)],
  });
});

test('a light whose every map is refused shines with no shadow', async () => {
  refuseMapsAbove(0);
  const scene = crateUnder(lamp('omitted'));
  const picture = await draw(scene);
  expectTraced(picture, scene, [], { minShadowed: 0 });
  expect(picture.report).toMatchObject({
    sources: [{ state: 'refused', bytes: 0 }],
    warnings: [expect.stringMatching(/refused .* no shadow/)],
  });
});

test('an image that does not decode is named and left out', async () => {
  const assets = { 'asset:bad': { type: 'image/png', name: 'torn.png', bytes: new Uint8Array(9) } };
  const lights = [{ ...SUN, cookie: 'asset:bad', shadows: { enabled: false } }];
  const scene = plainScene({ camera: OVERHEAD, assets, lights, entities: [FLOOR] });
  const picture = await draw(scene);
  expectLinear(rgbOf(picture, scene, [0, 0, 0]), 0.5);
  expect(picture.report.warnings).toEqual([expect.stringContaining('"torn.png" is left out')]);
});

test('losing the device ends a wait with a clear error', async () => {
  const waiting = doomed.draw(crateUnder(SUN));
  doomed.context.device.destroy();
  await expect(waiting).rejects.toThrow('The GPU device was lost.');
});
