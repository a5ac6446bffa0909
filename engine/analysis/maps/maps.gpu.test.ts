import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { readTexture } from '../../render/device/readback.ts';
import { createScene } from '../../scene/schema.ts';
import { testGpu } from '../../testing/gpu.ts';
import { rgbAt } from '../../testing/pixels.ts';
import { drawMap, exportMapPng, MAP_COLORS, mapExportBytes, measureMap, readMapTexel } from './index.ts';

const { renderer, context } = await testGpu();
const SPOT = { lightId: 'lamp', layer: 0 };

/** A lamp 10 m above a 10 m floor, and 6 m above the top of a crate that is off to +X. */
async function show({ settings = {}, resolution = 256, crate = {}, floor = {} } = {}) {
  const scene = createScene({
    settings,
    lights: [{ id: 'lamp', type: 'spot', position: [0, 10, 0], outerAngle: 45, shadows: { resolution } }],
    entities: [
      { id: 'floor', name: 'Floor', mesh: 'plane', scale: [10, 1, 10], ...floor },
      { id: 'crate', name: 'Crate', mesh: 'box', position: [1, 3.5, 0], scale: [2, 1, 2], ...crate },
    ],
  });
  const { sources } = await renderer.settle(scene, { width: 8, height: 8, mapsOnly: true });
  return sources[0].views[0];
}

const ON_CRATE = { x: 148, y: 128 };
const ON_FLOOR = { x: 100, y: 128 };
const EMPTY = { x: 5, y: 5 };

test('measures the range, the share used and the histogram', async () => {
  const { halfWidth } = await show();
  const { range, used, histogram } = await measureMap(renderer, SPOT);
  expect(range[0]).toBeCloseTo(6, 3);
  expect(range[1]).toBeCloseTo(10, 2);
  const shareOfMap = (side, distance) => (side / (2 * halfWidth * distance)) ** 2;
  expect(used).toBeCloseTo(shareOfMap(10, 10), 2);
  expect(histogram[0] / 256 ** 2).toBeCloseTo(shareOfMap(2, 6), 2);
  expect(histogram[0] + histogram.at(-1)).toBe(used * 256 ** 2);

  await show({ crate: { castShadows: false }, floor: { castShadows: false } });
  expect(await measureMap(renderer, SPOT)).toMatchObject({ used: 0, range: null });
});

test('reads a texel’s depth, distance and caster', async () => {
  const { near, far } = await show();
  const crate = await readMapTexel(renderer, SPOT, ON_CRATE);
  expect(crate.caster).toEqual({ id: 'crate', name: 'Crate' });
  expect(crate.depth).toBeCloseTo((far * (6 - near)) / (6 * (far - near)), 6);
  expect(crate.position.map(Math.round)).toEqual([1, 4, 0]);
  expect((await readMapTexel(renderer, SPOT, ON_FLOOR)).caster.id).toBe('floor');
  expect(await readMapTexel(renderer, SPOT, EMPTY)).toMatchObject({ depth: 1, caster: null });
  await expect(readMapTexel(renderer, SPOT, { x: 256, y: 0 })).rejects.toThrow('no texel 256, 0');
  await expect(measureMap(renderer, { ...SPOT, layer: 1 })).rejects.toThrow('no shadow map with a layer 1');
});

test('names only what the map holds', async () => {
  await show({ crate: { castShadows: false } });
  expect((await readMapTexel(renderer, SPOT, ON_CRATE)).caster.id).toBe('floor');
  await show({ settings: { casterSide: 'back' } });
  const underside = await readMapTexel(renderer, SPOT, ON_CRATE);
  expect(underside.caster.id).toBe('crate');
  expect(underside.metres).toBeCloseTo(7, 2);
  expect((await readMapTexel(renderer, SPOT, ON_FLOOR)).caster).toBeNull();
});

test('draws near as light and far as dark, over a fitted or a given range', async () => {
  await show();
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = context.device.createTexture({ size: [64, 64], format: 'rgba8unorm', usage });
  const draw = async (display) => {
    const target = { format: texture.format, view: () => texture.createView() };
    await drawMap(renderer, SPOT, target, { corner: [0, 0], texelsPerPixel: 4, relief: false, ...display });
    const picture = { width: 64, data: await readTexture(context.device, texture, 4) };
    return ({ x, y }) => rgbAt(picture, { x: x >> 2, y: y >> 2 })[0] / 255;
  };
  const fitted = await draw({});
  expect(fitted(ON_CRATE)).toBeCloseTo(MAP_COLORS.near, 2);
  expect(fitted(ON_FLOOR)).toBeCloseTo(MAP_COLORS.far, 2);
  expect(fitted(EMPTY)).toBeCloseTo(MAP_COLORS.empty[0], 2);
  expect((await draw({ range: [5, 7] }))(ON_CRATE)).toBeCloseTo((MAP_COLORS.near + MAP_COLORS.far) / 2, 2);
  expect((await draw({ corner: [146, 126], texelsPerPixel: 0.25 }))(EMPTY)).toBeCloseTo(MAP_COLORS.near, 2);
});

test('drawings asked for together share a submission, and one that fails spoils no other', async () => {
  await show();
  const { device } = context;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const textures = [0, 1].map(() => device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage }));
  const draw = (view, { x, y }) =>
    drawMap(
      renderer,
      SPOT,
      { format: 'rgba8unorm', view },
      { corner: [x, y], texelsPerPixel: 1, range: [6, 10], relief: false },
    );
  const gone = new Error('The canvas is gone.');
  const submit = vi.spyOn(device.queue, 'submit');
  const outcomes = await Promise.allSettled([
    draw(() => textures[0].createView(), ON_CRATE),
    draw(() => {
      throw gone;
    }, EMPTY),
    draw(() => textures[1].createView(), ON_FLOOR),
  ]);
  expect(submit).toHaveBeenCalledTimes(1);
  submit.mockRestore();
  expect(outcomes.map(({ reason }) => reason)).toEqual([undefined, gone, undefined]);
  const [crate, floor] = await Promise.all(textures.map((texture) => readTexture(device, texture, 4)));
  expect(crate[0] / 255).toBeCloseTo(MAP_COLORS.near, 2);
  expect(floor[0] / 255).toBeCloseTo(MAP_COLORS.far, 2);
});

test('exports a layer in strips as a 16-bit PNG that is linear in metres', async () => {
  await show({ resolution: 2048, crate: { position: [1, 3.5, 1] } });
  const png = sharp(await exportMapPng(renderer, SPOT, [4, 12]));
  const { data, info } = await png
    .toColourspace('grey16')
    .raw({ depth: 'ushort' })
    .toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 2048, height: 2048, channels: 1 });
  const greyAt = (x, y) => data.readUInt16LE((y * 2048 + x) * 2) / 0xffff;
  expect(greyAt(1200, 1200)).toBeCloseTo(0.75, 3);
  expect(greyAt(1200, 850)).toBeCloseTo(0.25, 3);
  expect(greyAt(5, 2040)).toBe(0);
  expect(mapExportBytes(8192)).toBeLessThanOrEqual(64 * 2 ** 20);
});
