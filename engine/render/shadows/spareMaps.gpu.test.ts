import { afterAll, expect, test } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { differingTexels, drawDepths, MAPS_ONLY } from '../../testing/depths.ts';
import { yard } from '../../testing/edits.ts';
import { asHardware, asSoftware, testGpu } from '../../testing/gpu.ts';
import { withSettings } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context } = await testGpu();
const [plain, pooling] = [asSoftware(context), asHardware(context)].map((as) => new Renderer(as, { decodeImage }));
afterAll(() => {
  for (const renderer of [plain, pooling]) renderer.destroy();
});

const YARD = yard({ lightPolicy: 'nearest-camera-first', shadowLightLimit: 1 }, 256);
const SPOTS = YARD.lights.filter(({ type }) => type === 'spot');
const near = (x) => ({ ...YARD, lights: SPOTS, camera: { ...YARD.camera, position: [x, 4, 0] } });
const MAP_BYTES = 256 * 256 * 4;

test('a map that passes from one light to another takes the retired texture, so the frame need not wait for the device', async () => {
  for (const renderer of [plain, pooling]) await renderer.settle(near(-5), MAPS_ONLY);
  // The texture held a map with more casters in it.
  const next = { ...near(5), entities: YARD.entities.slice(1, 4) };
  expect(plain.render(next, MAPS_ONLY).submitted).toBe(false);
  expect(pooling.render(next, MAPS_ONLY)).toMatchObject({ submitted: true, sources: [{ lightId: 'right' }] });
  expect(differingTexels(await drawDepths(pooling, next), await drawDepths(plain, next))).toBe(0);
});

test('one that retires later is kept as other depth memory, until the plan has no map of its size', async () => {
  const before = (await pooling.settle(near(5), MAPS_ONLY)).ledger.otherBytes;
  const held = await pooling.settle(near(-5), { ...MAPS_ONLY, holdRetirementFrames: 2 });
  expect(held.ledger.otherBytes - before).toBe(MAP_BYTES);
  const off = await pooling.settle(withSettings(near(-5), { quality: 'off' }), MAPS_ONLY);
  expect(off.ledger.otherBytes).toBe(before);
});
