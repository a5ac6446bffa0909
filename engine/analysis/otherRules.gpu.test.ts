import { expect, test } from 'vitest';
import { readTexture } from '../render/device/readback.ts';
import { createEntity } from '../scene/schema.ts';
import { planShadows } from '../shadows/planner.ts';
import { BOX, SPOT_SLACK, TILE } from '../shadows/rules/testing/atlasRules.ts';
import { testGpu } from '../testing/gpu.ts';
import { differingPixels, expectLinear, pixelOf, rgbAt, rgbOf } from '../testing/pixels.ts';
import { expectTraced } from '../testing/reference.ts';
import { edited, FLOOR, OVERHEAD, plainScene, SUN, withSettings } from '../testing/scenes.ts';
import {
  drawMap,
  MAP_COLORS,
  measureMap,
  probePixel,
  readMapTexel,
  traceTruth,
  tuneBiases,
  withBiases,
} from './index.ts';

// Sixteen textures, so that the twelve lights cannot each have one.
const { context, renderer, draw, newRenderer } = await testGpu(16);
const SIZE = { width: 160, height: 160 };
const atlasScene = (input) => withSettings(plainScene({ camera: OVERHEAD, ...input }), { rules: 'atlas' });

/** Twelve cells of 2 m, each with a lamp 4 m up and a lid 2 m up. A lid's shadow is 0.6 m wide, and 0.5 m along +X. */
const CELLS = Array.from({ length: 12 }, (_, i) => ({ i, x: (i % 4) * 2 - 3, z: Math.floor(i / 4) * 2 - 2 }));
const GRID = atlasScene({
  lights: CELLS.map(({ i, x, z }) => ({
    id: `lamp ${i}`,
    type: 'spot',
    position: [x, 4, z],
    intensity: 40,
    innerAngle: 13,
    outerAngle: 14,
  })),
  entities: [
    FLOOR,
    ...CELLS.map(({ i, x, z }) => ({
      id: `lid ${i}`,
      mesh: 'plane',
      position: [x + 0.25, 2, z],
      scale: [0.3, 1, 0.3],
    })),
  ],
});
const IDS = GRID.lights.map(({ id }) => id);
const LAST = { lightId: 'lamp 11', layer: 0 };

test('the plan holds twelve views in one texture, and the ledger counts that texture', async () => {
  const { textures, views } = planShadows(GRID);
  expect(textures).toMatchObject([{ width: 1024, height: 576, lightIds: IDS }]);
  expect(views[11]).toMatchObject([{ texture: 'atlas', viewport: { x: 768, y: 384, ...TILE } }]);
  const { report } = await draw(GRID, SIZE);
  expect(report.ledger).toMatchObject({ liveBytes: 1024 * 576 * 2, maps: [{ id: 'atlas', state: 'live' }] });
  expect(
    renderer.bindings('floor').slots.filter(({ group, state }) => group === 3 && state === 'neutral'),
  ).toHaveLength(7);
});

test('every lamp casts the shadow that rays give', async () => {
  const picture = await draw(GRID, SIZE);
  expectTraced(picture, GRID, IDS, { minShadowed: 12 * 9 });
  for (const { x, z } of CELLS) expectLinear(rgbOf(picture, GRID, [x + 0.65, 0, z]), 0);
});

test('a moved caster, and tiles that change hands, leave nothing stale', async () => {
  const scratch = newRenderer();
  await draw(GRID, SIZE);
  const moved = edited(GRID, 'entities', 'lid 6', { position: [0.7, 2, 0.2] });
  const shifted = edited(moved, 'lights', 'lamp 0', { enabled: false });
  for (const scene of [moved, shifted, moved]) {
    const cached = await draw(scene, SIZE);
    if (scene === shifted) expect(cached.report.stats.layersRedrawn).toBe(11);
    await scratch.settle(atlasScene({ lights: [] }), SIZE);
    expect(differingPixels(cached, await draw(scene, SIZE, scratch))).toBe(0);
  }
  scratch.destroy();
});

test('the probe names the twelfth lamp’s caster, at the texel that geometry gives', async () => {
  await draw(GRID, SIZE);
  const { surface, lights } = await probePixel(renderer, pixelOf(GRID.camera, SIZE, [3.65, 0, 2]));
  expect(lights[11]).toMatchObject({
    finding: 'shadowed',
    verdict: 'Has tile 12 of the atlas.',
    caster: { id: 'lid 11' },
  });
  const half = Math.tan((14 * Math.PI) / 180);
  const column = (((surface.position[0] - 3) / 4 + half) / (2 * half * (1 + SPOT_SLACK))) * TILE.width;
  expect(Math.abs(lights[11].lookups[0].texel[0] - column)).toBeLessThan(1);
  expect(lights[11].lookups[0].stored.metres).toBeCloseTo(2, 3);
});

test('truth passes the sound scene, finds planted acne, and tuning cures it', async () => {
  await draw(GRID, SIZE);
  const truth = await traceTruth(renderer);
  expect([truth.lights.length, truth.wrong]).toEqual([12, 0]);
  expect(truth.tested).toBeGreaterThan(12 * 900);

  const slanted = edited(GRID, 'lights', 'lamp 11', { position: [0, 4, 2], direction: [3, -4, 0] });
  await draw(withBiases(slanted, 'lamp 11', { normalBias: 0, depthBias: 0 }), SIZE);
  const { causes, tested } = await traceTruth(renderer, { lightId: 'lamp 11' });
  expect(causes.acne / tested).toBeGreaterThan(0.2);
  expect((await tuneBiases(renderer, 'lamp 11')).best.acne).toBe(0);
});

test('Maps shows one tile of the atlas, and none of its neighbours', async () => {
  await draw(GRID, SIZE);
  const { range } = await measureMap(renderer, LAST);
  expect(range.map((metres) => Number(metres.toFixed(2)))).toEqual([2, 4]);
  // The axis is a third of the way across, and the lid's middle 0.125 to the right of it at one metre.
  const onLid = { x: Math.round((TILE.width / 3) * (1 + 0.125 / Math.tan((14 * Math.PI) / 180))), y: TILE.height / 2 };
  const texel = await readMapTexel(renderer, LAST, onLid);
  expect(texel.caster.id).toBe('lid 11');
  for (const [axis, value] of [3.25, 2, 2].entries()) expect(texel.position[axis]).toBeCloseTo(value, 1);

  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = context.device.createTexture({ size: [64, 64], format: 'rgba8unorm', usage });
  const target = { format: texture.format, view: () => texture.createView() };
  await drawMap(renderer, LAST, target, { corner: [0, 0], texelsPerPixel: 4, relief: false });
  const shown = { width: 64, data: await readTexture(context.device, texture, 4) };
  const grey = (x, y) => rgbAt(shown, { x, y })[0] / 255;
  expect(grey(onLid.x >> 2, onLid.y >> 2)).toBeCloseTo(MAP_COLORS.near, 1);
  expect(grey(2, 2)).toBeCloseTo(MAP_COLORS.far, 1);
  expect(grey(2, 50)).toBe(0);
});

test('an off-centre box shadows what it holds, and a solid that its near plane cuts open still casts', async () => {
  const lid = (id, x) => ({ id, mesh: 'plane', position: [x, 5, 0] });
  const scene = atlasScene({
    lights: [{ ...SUN, position: [0, 10, 0] }],
    entities: [
      FLOOR,
      { ...lid('within', 3), rotation: [180, 0, 0] },
      { ...lid('beside', BOX.left - 1), rotation: [180, 0, 0] },
    ],
  });
  const picture = await draw(scene, SIZE);
  expectLinear(rgbOf(picture, scene, [3, 0, 0]), 0);
  expectLinear(rgbOf(picture, scene, [BOX.left - 1, 0, 0]), 0.5);
  expect((await traceTruth(renderer)).causes.range).toBeGreaterThan(300);

  const post = createEntity({ id: 'post', mesh: 'box', position: [1, 9.5, 0], scale: [1, 2, 1] });
  await draw({ ...scene, entities: [...scene.entities, post] }, SIZE);
  const x = ((1 - BOX.left) / (BOX.right - BOX.left)) * TILE.width;
  const underside = await readMapTexel(renderer, { lightId: 'sun', layer: 0 }, { x, y: TILE.height / 2 });
  expect(underside.metres).toBeCloseTo(1.5, 3);
});
