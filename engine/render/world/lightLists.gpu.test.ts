import { expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { expectLinear, rgbOf } from '../../testing/pixels.ts';
import { edited, OVERHEAD, plainScene, withSettings } from '../../testing/scenes.ts';

const { draw } = await testGpu();

// A 16 × 16 field of tiles, each under a lamp that reaches no other tile and gives it the value 0.5.
const places = Array.from({ length: 256 }, (_, i) => [(i % 16) / 2 - 3.75, 0, Math.floor(i / 16) / 2 - 3.75]);
const field = plainScene({
  settings: { lightPolicy: 'nearest-per-entity', shadowLightLimit: 2, lightsPerEntity: 2 },
  camera: OVERHEAD,
  lights: places.map(([x, , z], i) => ({
    ...{ id: `lamp ${i}`, type: 'spot', position: [x, 0.3, z], range: 0.45, innerAngle: 50, outerAngle: 60 },
    intensity: (0.5 * Math.PI * 0.3 ** 2) / (1 - (0.3 / 0.45) ** 4),
    shadows: { resolution: 256, priority: i === 5 || i === 200 ? 1 : 0 },
  })),
  entities: places.map((position, i) => ({
    ...{ id: `tile ${i}`, mesh: 'plane', position, scale: [0.3, 1, 0.3] },
    material: { color: [1, 1, 1] },
  })),
});
/** An odd number of pixels a tile puts a pixel's centre under each lamp. */
const SIZE = { width: 80, height: 80 };

async function litTiles(scene) {
  const picture = await draw(scene, SIZE);
  return places.flatMap((place, i) => (rgbOf(picture, scene, place)[0] > 0 ? [i] : []));
}

test('under nearest-per-entity all 256 tiles get their own lamp, in one draw', async () => {
  const picture = await draw(field, SIZE);
  for (const place of places) expectLinear(rgbOf(picture, field, place), 0.5);
  expect(picture.report.stats.draws - picture.report.stats.shadowDraws).toBe(1);
});

test('under nearest-camera-first the sources take every place, until the lists are longer', async () => {
  const scene = withSettings(field, { lightPolicy: 'nearest-camera-first' });
  expect(await litTiles(scene)).toEqual([5, 200]);
  expect(await litTiles(withSettings(scene, { lightsPerEntity: 3 }))).toHaveLength(256);
});

test('lists follow a tile or a lamp that moves', async () => {
  const swapped = edited(edited(field, 'entities', 'tile 0', { position: places[255] }), 'entities', 'tile 255', {
    position: places[0],
  });
  await draw(field, SIZE);
  expect(await litTiles(swapped)).toHaveLength(256);
  const lit = await litTiles(edited(swapped, 'lights', 'lamp 17', { position: [0, 9, 0] }));
  expect([lit.length, lit.includes(17)]).toEqual([255, false]);
});
