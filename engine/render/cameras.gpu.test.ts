import { expect, test } from 'vitest';
import { probePixel, traceTruth } from '../analysis/index.ts';
import { testGpu } from '../testing/gpu.ts';
import { differingPixels, expectLinear, pixelOf, pixelRay, rgbOf } from '../testing/pixels.ts';
import { expectClose } from '../testing/random.ts';
import { expectTraced } from '../testing/reference.ts';
import { edited, FLOOR, plainScene, SUN } from '../testing/scenes.ts';

const { draw, renderer } = await testGpu();
const ORTHOGRAPHIC = { projection: 'orthographic', height: 9, roll: 25 };
const CRATE = { id: 'crate', mesh: 'box', position: [0, 1.5, 0], scale: [2, 0.5, 2] };
const shadows = { resolution: 512, cascades: 2 };

test('an orthographic, rolled view is drawn, probed, judged and redrawn in part', async () => {
  const scene = plainScene({
    camera: { position: [3, 7, 8], target: [0, 0, 0], ...ORTHOGRAPHIC },
    settings: { shadowDistance: 20 },
    lights: [{ ...SUN, direction: [1, -1, 0.5], shadows }],
    entities: [FLOOR, CRATE],
  });
  const picture = await draw(scene);
  expectTraced(picture, scene, ['sun']);

  const pixel = pixelOf(scene.camera, picture, [1.5, 0, 0.75]);
  const { eye, lights } = await probePixel(renderer, pixel);
  expectClose(eye, pixelRay(scene.camera, picture, pixel.x, pixel.y).origin.toArray(), 1e-6);
  expect(lights).toMatchObject([{ visibility: 0, ray: { blocker: { id: 'crate' } } }]);
  const truth = await traceTruth(renderer);
  expect(truth.tested).toBeGreaterThan(3000);
  expect(truth.wrong / truth.tested).toBeLessThan(0.002);

  const moved = edited(scene, 'entities', 'crate', { position: [-1, 1.5, 0] });
  const partial = await draw(moved);
  expect(partial.report.stats.pictureShare).toBeLessThan(1);
  expectTraced(partial, moved, ['sun']);
});

test('the truth does not depend on how far back an orthographic camera stands', async () => {
  const plate = { id: 'plate', mesh: 'box', position: [-2, 0.14, 0], scale: [2, 0.02, 6] };
  const judged = async (height) => {
    const camera = { position: [0, height, 0], near: height - 2, far: height + 2, ...ORTHOGRAPHIC };
    const lights = [{ id: 'lamp', type: 'spot', position: [-10, 1.6, 0], direction: [6, -1, 0], outerAngle: 35 }];
    await draw(plainScene({ camera, lights, entities: [FLOOR, plate] }));
    return traceTruth(renderer);
  };
  const [close, distant] = [await judged(5), await judged(9000)];
  expect(distant.tested).toBeGreaterThan(3000);
  for (const count of ['wrong', 'penumbra']) expect(Math.abs(distant[count] - close[count])).toBeLessThan(30);
});

test('a light and a camera move with their parent', async () => {
  const lamp = { id: 'lamp', type: 'spot', intensity: 60, shadows: { resolution: 512 } };
  const entities = [FLOOR, CRATE];
  const carried = plainScene({
    camera: { parent: 'arm', position: [0, 7, 9], target: [0, 0, 0] },
    lights: [{ ...lamp, parent: 'arm', position: [3, 6, 0], direction: [-3, -6, 0] }],
    entities: [...entities, { id: 'arm' }],
  });
  await draw(carried);
  // A quarter turn about Y takes +X to −Z, and +Z to +X.
  const turned = await draw(edited(carried, 'entities', 'arm', { position: [1, 0, 0], rotation: [0, 90, 0] }));
  const placed = plainScene({
    camera: { position: [10, 7, 0], target: [1, 0, 0] },
    lights: [{ ...lamp, position: [1, 6, -3], direction: [0, -6, 3] }],
    entities,
  });
  expectTraced(turned, placed, ['lamp']);
  expect(differingPixels(turned, await draw(placed), 1)).toBe(0);
});

test('an orthographic view’s fog runs along parallel rays, up to the surface', async () => {
  const scene = plainScene({
    camera: { position: [0, 0, 0], target: [0, 0, -1], ...ORTHOGRAPHIC },
    fog: { enabled: true, density: 0.1, anisotropy: 0, distance: 10, steps: 32 },
    lights: [{ ...SUN, intensity: 4 * Math.PI, shadows }],
    entities: [
      { id: 'roof', mesh: 'box', position: [3, 8, -1], scale: [6, 0.1, 6] },
      { id: 'wall', mesh: 'box', position: [0, 0, -8.5], scale: [30, 14, 1], material: { color: [0, 0, 0] } },
    ],
  });
  const picture = await draw(scene);
  const between = (from, to) => Math.exp(-0.1 * from) - Math.exp(-0.1 * to);
  expectLinear(rgbOf(picture, scene, [-2, 0, -8]), between(0, 8), 3);
  expectLinear(rgbOf(picture, scene, [2, 0, -8]), between(4, 8), 3);
});

test('an orthographic view sees a mirror’s reflection, though its eye is behind the mirror’s plane', async () => {
  const glowing = (id, position, emission) => ({ id, mesh: 'box', position, material: { color: [0, 0, 0], emission } });
  const scene = plainScene({
    camera: { position: [10, 1, -0.5], target: [0, 1, -4.5], ...ORTHOGRAPHIC, height: 14 },
    entities: [
      { id: 'mirror', mesh: 'plane', rotation: [90, 0, 0], scale: [16, 1, 6], material: { mirror: 1 } },
      glowing('front', [-3, 1, 1], [1, 0, 0]),
      // On the reflected ray, before it reaches the glass.
      glowing('behind', [3, 1, -1.4], [0, 1, 0]),
    ],
  });
  expectLinear(rgbOf(await draw(scene), scene, [-3, 1, -1]), [1, 0, 0]);
});
