// The default rules at High, with default biases, against geometry. Each remedy is also switched off, to show that the scene needs it.
import { Plane, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene } from '../../../scene/schema.ts';
import { testGpu } from '../../../testing/gpu.ts';
import { pixelRay, rgbAt, rgbOf, toLinear } from '../../../testing/pixels.ts';
import { addImage, edited, withSettings } from '../../../testing/scenes.ts';
import { sealedHall } from '../testing/halls.ts';

const gpu = await testGpu();
const SIZE = { width: 240, height: 150 };
/** 0.02% of the picture. */
const MAX_WRONG = 7;

const sun = (direction) => ({ id: 'sun', type: 'directional', direction, intensity: Math.PI });
const floor = (width, depth = width) => ({ id: 'floor', mesh: 'plane', scale: [width, 1, depth] });
const sceneOf = ({ settings, ...rest }) => createScene({ ...rest, settings: { antialias: false, ...settings } });
const visibility = (scene) => gpu.draw(scene, { ...SIZE, view: 'visibility' });

/** The visibility at each pixel whose ray meets y = 0 at a point that `within` accepts. */
function onFloor(picture, { camera }, within) {
  const values = [];
  for (let i = 0; i < SIZE.width * SIZE.height; i++) {
    const pixel = { x: i % SIZE.width, y: Math.floor(i / SIZE.width) };
    const { origin, direction } = pixelRay(camera, SIZE, pixel.x, pixel.y);
    const point = new Ray(origin, direction).intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    if (point && within(point)) values.push(toLinear(rgbAt(picture, pixel)[0]));
  }
  expect(values.length).toBeGreaterThan(50);
  return values;
}

/** Expects few pixels of that part of the floor to be over 0.1 from `right`, and many once the remedy is off. */
async function expectCured(scene, remedy, within, right) {
  const wrong = async (variant) =>
    onFloor(await visibility(variant), variant, within).filter((value) => Math.abs(value - right) > 0.1).length;
  expect(await wrong(scene)).toBeLessThanOrEqual(MAX_WRONG);
  expect(await wrong(withSettings(scene, { [remedy]: false }))).toBeGreaterThan(5 * MAX_WRONG);
}

test.each([
  [0.01, [0.4, -0.5, 0.8]],
  [0.02, [0.2, -1, 0.15]],
  [0.05, [-0.6, -0.5, -0.6]],
  [0.2, [0.5, -0.15, 0.8]],
  // The long walls are edge-on to the light, and then nearly so.
  [0.01, [0, -0.5, 1]],
  [0.01, [0.008, -0.5, 1]],
])('no sunlight gets into a sealed hall with walls %d m thick, from %j', async (thickness, direction) => {
  const scene = sceneOf({
    settings: { ambient: [0, 0, 0], toneMapping: 'none' },
    camera: { position: [2, 1.7, 14], target: [-1, 1.2, 0] },
    lights: [sun(direction)],
    entities: [{ ...floor(200), position: [0, -thickness, 0] }, ...sealedHall([12, 4, 30], thickness)],
  });
  const { data } = await gpu.draw(scene, SIZE);
  expect(data.filter((byte, i) => i % 4 === 0 && byte > 0).length).toBeLessThanOrEqual(MAX_WRONG);
});

test.each([
  ['shaded', 1, 0],
  ['sunny', -1, 1],
])('the floor is right up to the foot of a thin wall’s %s side', async (_, side, right) => {
  const scene = sceneOf({
    // Unfitted, the texels are several times as wide as the wall is thick.
    settings: { cascadeFitting: false },
    camera: { position: [0.1, 0.1, 0.15 * side], near: 0.01 },
    lights: [sun([0.3, -0.8, 0.6])],
    entities: [floor(2), { id: 'wall', mesh: 'box', position: [0, 1.5, 0], scale: [10, 3, 0.002] }],
  });
  await expectCured(scene, 'contactHardening', ({ z }) => z * side > 0.001, right);
});

test.each([
  ['edge-on', [0, -0.8, 0.6]],
  ['a few texels wide', [-0.022, -0.8, 0.6]],
])('no dark line runs along the foot of a face that is %s in the map', async (_, direction) => {
  const scene = sceneOf({
    settings: { cascadeFitting: false },
    camera: { position: [0.15, 0.1, 0.1], near: 0.01 },
    lights: [sun(direction)],
    entities: [floor(2), { id: 'block', mesh: 'box', position: [-1, 0.6, 0], scale: [2, 1.2, 4] }],
  });
  await expectCured(scene, 'contactHardening', ({ x }) => x > 0.001, 1);
});

test('a low spot down a long floor leaves none of a crate’s umbra lit', async () => {
  const scene = sceneOf({
    camera: { position: [0, 4, -17.9], target: [0, 0, -18] },
    lights: [{ id: 'low', type: 'spot', position: [0, 1, 0], direction: [0, -0.05, -1], range: 60 }],
    entities: [floor(10, 100), { id: 'crate', mesh: 'box', position: [0, 0.2, -16.98], scale: [1, 0.4, 0.04] }],
  });
  // The shadow runs from the crate at 17 m to 28 m, and is at least as wide as the crate.
  await expectCured(scene, 'contactHardening', ({ x, z }) => Math.abs(x) < 0.42 && z < -17.02, 0);
});

test('a wall 1 cm from a bulb casts', async () => {
  const wall = { id: 'wall', mesh: 'box', position: [0, 1, 0], scale: [0.01, 2, 6] };
  const scene = sceneOf({
    camera: { position: [0, 5, 6] },
    lights: [{ id: 'bulb', type: 'point', position: [-0.015, 1, 0] }],
    entities: [floor(12), wall],
  });
  await expectCured(scene, 'nearClamping', ({ x, z }) => x > 0.1 && x < 5 && Math.abs(z) < 3, 0);

  // A small tile leaves the near plane's volume, and takes its shadow with it.
  const tiled = edited(scene, 'entities', 'wall', { scale: [0.002, 0.02, 0.02], position: [-0.005, 0.995, 0] });
  expect(rgbOf(await visibility(tiled), scene, [2, 0, 0])[0]).toBe(0);
  const moved = edited(tiled, 'entities', 'wall', { position: [-4, 0.995, 0] });
  expect(rgbOf(await visibility(moved), scene, [2, 0, 0])[0]).toBe(255);
});

test('a lamp that lies in a ceiling is not put out by it', async () => {
  const scene = sceneOf({
    camera: { position: [0, 1.5, 2.5] },
    lights: [{ id: 'bulb', type: 'point', position: [0.3, 3, 0.1] }],
    entities: sealedHall([6, 3, 6], 0.2),
  });
  const values = onFloor(await visibility(scene), scene, ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) < 2.9);
  expect(Math.min(...values)).toBeGreaterThan(0.9);
});

test('a spot of 89° keeps a post’s shadow, on every face of its hemicube and across their seams', async () => {
  const feet = [
    [0.8, 0],
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((i) => [3.5 * Math.cos((i * Math.PI) / 4), 3.5 * Math.sin((i * Math.PI) / 4)]),
  ];
  const scene = sceneOf({
    camera: { position: [0, 13, 0.01] },
    lights: [{ id: 'flood', type: 'spot', position: [0, 3, 0], outerAngle: 89 }],
    entities: [
      floor(30),
      ...feet.map(([x, z], i) => ({ id: `post-${i}`, mesh: 'box', position: [x, 0.75, z], scale: [0.05, 1.5, 0.05] })),
    ],
  });
  // Each post is half the lamp's height, so its shadow reaches twice as far from the axis as its foot.
  const darkest = async (variant) => {
    const picture = await gpu.draw(variant, { width: 320, height: 320, view: 'visibility' });
    expect(rgbOf(picture, scene, [4, 0, 1.6])[0]).toBe(255);
    expect(picture.report.plan.lights[0]).toMatchObject({ resolution: 2048, layers: 1, bytes: 2048 ** 2 * 4 });
    return feet.map(([x, z]) => toLinear(rgbOf(picture, scene, [x * 1.65, 0, z * 1.65])[0]));
  };
  expect(Math.max(...(await darkest(scene)))).toBeLessThan(0.1);
  expect(Math.max(...(await darkest(withSettings(scene, { spotHemicube: false }))))).toBeGreaterThan(0.2);
});

const opacities = (...alphas) => [alphas.map((alpha) => [0, 0, 0, alpha])];

test.each([
  ['3/8 opaque', 'mask', opacities(255, 255, 255, 0, 0, 0, 0, 0), 3 / 8],
  ['3/4 opaque', 'mask', opacities(255, 255, 255, 0), 3 / 4],
  ['half just over its cut-off', 'mask', opacities(140, 140, 140, 140, 115, 115, 115, 115), 1 / 2],
  ['see-through and 3/8 opaque', 'blend', opacities(255, 255, 255, 0, 0, 0, 0, 0), 3 / 8],
])('a card that is %s, in stripes finer than a texel, keeps its coverage', async (_, alphaMode, rows, coverage) => {
  const assets = {};
  const material = { alphaMode, layers: [{ image: addImage(assets, rows), scale: [2000, 1] }] };
  const scene = sceneOf({
    assets,
    settings: { ambient: [0, 0, 0], toneMapping: 'none' },
    camera: { position: [0, 4, 0.01] },
    lights: [sun([1, -0.5, 0])],
    entities: [
      { ...floor(100), material: { color: [0, 0, 0], emission: [1, 1, 1] } },
      { id: 'card', mesh: 'plane', position: [-1, 1, 0], material },
    ],
  });
  const inShadow = ({ x, z }) => Math.abs(x - 1) < 0.45 && Math.abs(z) < 0.45;
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const values = onFloor(await visibility(scene), scene, inShadow);
  expect(mean(values)).toBeCloseTo(1 - coverage, 1);
  expect(values.filter((value) => Math.abs(value - (1 - coverage)) > 0.15)).toEqual([]);

  // In the picture, the black card hides that share of the glowing floor behind it.
  if (alphaMode === 'mask') {
    const behind = onFloor(
      await gpu.draw(scene, SIZE),
      scene,
      ({ x, z }) => Math.abs(x + 4 / 3) < 0.6 && Math.abs(z) < 0.6,
    );
    expect(mean(behind)).toBeCloseTo(1 - coverage, 1);
  }
  const dissolved = withSettings(scene, { cutOutCoverage: false });
  expect([0, 1]).toContain(mean(onFloor(await visibility(dissolved), scene, inShadow)));
});
