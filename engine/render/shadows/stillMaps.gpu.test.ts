import { afterAll, expect, test, vi } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { differingTexels, drawDepths, MAPS_ONLY } from '../../testing/depths.ts';
import { chooser, ENTITY_EDITS, LIGHTING_EDITS, yard } from '../../testing/edits.ts';
import { asHardware, asSoftware, testGpu } from '../../testing/gpu.ts';
import { edited } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context } = await testGpu();
const [plain, caching] = [asSoftware(context), asHardware(context)].map((as) => new Renderer(as, { decodeImage }));
afterAll(() => {
  for (const renderer of [plain, caching]) renderer.destroy();
});

/** Two of the boxes, far enough apart to make most of each map stale. The others share their batch. */
function stirred(scene, { between }) {
  const near = (x, z) => ({ position: [x + between(-0.3, 0.3), 0.5, z + between(-0.3, 0.3)] });
  return edited(edited(scene, 'entities', 'box 1', near(-2.5, -2.5)), 'entities', 'box 3', near(2.5, 3));
}

test('copies of the still casters leave every texel as drawing them does, whatever else is edited', async () => {
  const choose = chooser(12);
  const { move, flag, add } = ENTITY_EDITS;
  const interruptions = [
    (scene) => edited(scene, 'entities', 'box 2', { position: [0, 1.5, 0] }),
    (scene) => edited(scene, 'entities', 'floor', { castShadows: false }),
    (scene) => edited(scene, 'lights', 'left', { position: [-3, 5, 2] }),
    (scene) => ({ ...scene, settings: { ...scene.settings, casterSide: 'back' } }),
    add,
    LIGHTING_EDITS.orbit,
    move,
    flag,
  ];
  let scene = yard({}, 256);
  let spared = 0;
  for (let step = 0; step < interruptions.length * 5; step++) {
    scene = stirred(scene, choose);
    if (step % 5 === 4) scene = interruptions[(step - 4) / 5](scene, choose);
    const [wanted, got] = [await drawDepths(plain, scene), await drawDepths(caching, scene)];
    expect(differingTexels(wanted, got), `step ${step}`).toBe(0);
    spared += Number(got.stats.triangles < wanted.stats.triangles);
  }
  expect(spared).toBeGreaterThanOrEqual(interruptions.length);
});

test('a copy is freed with its map', async () => {
  const choose = chooser(3);
  await drawDepths(caching, yard({ quality: 'off' }, 256));
  const create = vi.spyOn(context.device, 'createTexture');
  let scene = yard({}, 256);
  for (let step = 0; step < 4; step++) {
    scene = stirred(scene, choose);
    await drawDepths(caching, scene);
  }
  const copies = create.mock.results.map(({ value }) => value).filter(({ label }) => label === 'still casters');
  create.mockRestore();
  const destroyed = copies.map((texture) => vi.spyOn(texture, 'destroy'));
  await drawDepths(caching, yard({ quality: 'off' }, 256));
  expect(copies.length).toBeGreaterThan(0);
  for (const destroy of destroyed) expect(destroy).toHaveBeenCalledOnce();
});

test('the copies are reported apart from the budget, and stay within 64 MiB', async () => {
  const choose = chooser(4);
  // Three spots of 16 MiB would fit, and a fourth would leave no room for anything else.
  const base = yard({}, 2048);
  let scene = { ...base, lights: [0, 1, 2, 3].map((i) => ({ ...base.lights[1], id: `spot ${i}` })) };
  for (let step = 0; step < 4; step++) {
    scene = edited(scene, 'entities', 'floor', { position: [0, choose.between(-0.1, 0), 0] });
    await caching.settle(scene, MAPS_ONLY);
  }
  const { ledger } = caching.render(scene, MAPS_ONLY);
  expect(ledger.liveBytes + ledger.queuedBytes).toBe(64 * 2 ** 20);
  expect(Math.floor(ledger.otherBytes / 2 ** 20)).toBe(48);
});

test('a copy that the device refuses is done without, and is not counted as memory', async () => {
  const choose = chooser(5);
  await drawDepths(caching, yard({ quality: 'off' }, 256));
  const createTexture = context.device.createTexture.bind(context.device);
  const create = vi
    .spyOn(context.device, 'createTexture')
    .mockImplementation((wanted) =>
      createTexture(wanted.label === 'still casters' ? { ...wanted, size: [0] } : wanted),
    );
  let scene = yard({}, 256);
  for (let step = 0; step < 4; step++) {
    scene = stirred(scene, choose);
    expect(differingTexels(await drawDepths(plain, scene), await drawDepths(caching, scene))).toBe(0);
  }
  const asked = create.mock.calls.filter(([{ label }]) => label === 'still casters').length;
  create.mockRestore();
  expect(asked).toBeGreaterThan(0);
  expect(asked).toBeLessThanOrEqual(scene.lights.length);
  expect(caching.render(scene, MAPS_ONLY).ledger.otherBytes).toBe(plain.render(scene, MAPS_ONLY).ledger.otherBytes);
});
