import { expect, test } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { createEntity } from '../../scene/schema.ts';
import { countCalls } from '../../testing/census.ts';
import { chooser, LIGHTING_EDITS, yard } from '../../testing/edits.ts';
import { asHardware, asSoftware, testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { edited, withSettings } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context, draw } = await testGpu();
const SIZE = { width: 96, height: 64 };

/** Only a hardware adapter gets specialised pipelines, and a tile-based one draws everything with them. */
const [general, specialised] = [asSoftware(context), asHardware(context, 'apple')].map(
  (as) => new Renderer(as, { decodeImage }),
);

const YARD = yard({ antialias: true, filter: '3x3' }, 256);
const withShadows = (scene, id, change) =>
  edited(scene, 'lights', id, { shadows: { ...scene.lights.find((light) => light.id === id).shadows, ...change } });
const pipelineLabel = () => specialised.latest.state.picture.draws[0].pipeline.value.label;

test('the general pipelines serve any quality, priority, bias or filter', async () => {
  let scene = yard({ antialias: true, quality: 'low', budgetMiB: 8 }, null);
  await draw(scene, SIZE, general);
  const choose = chooser(7);
  const edit = async () => {
    for (const quality of ['medium', 'high', 'ultra', 'off', 'low']) {
      for (const name of ['priority', 'bias', 'filter']) scene = LIGHTING_EDITS[name](scene, choose);
      await draw(withSettings(scene, { quality }), SIZE, general);
    }
  };
  const compiling = ['createShaderModule', 'createRenderPipeline', 'createRenderPipelineAsync'];
  expect(await countCalls(context.device, compiling, edit)).toBe(0);
});

test('no frame waits for a specialised pipeline, or is drawn with one made for other sources', async () => {
  await draw(YARD, SIZE, specialised);
  const reranked = withShadows(YARD, 'bulb', { priority: 1 });
  expect(specialised.render(reranked, SIZE)).toMatchObject({ submitted: true, settled: false, complete: true });
  expect(differingPixels(await specialised.readPicture(), await draw(reranked, SIZE, general), 1)).toBe(0);
});

const MIRROR = { id: 'mirror', mesh: 'plane', position: [0, 2, -3], rotation: [90, 0, 0], scale: [9, 1, 4] };
const ALL_FOUR = 'submitted, directional, spot, spot, point';

test.each([
  ['every kind of source', YARD, ALL_FOUR],
  ['sources out of scene order', withShadows(YARD, 'bulb', { priority: 1 }), 'point, directional, spot, spot'],
  [
    'an edited cone, colour and exposure',
    edited(withSettings(YARD, { exposure: 0.5 }), 'lights', 'left', { innerAngle: 5, color: [1, 0.2, 0] }),
    ALL_FOUR,
  ],
  [
    'a light that is off and lights with no map',
    edited(withSettings(YARD, { shadowLightLimit: 1 }), 'lights', 'sun', { enabled: false }),
    'submitted, spot)',
  ],
  ['no sources', withSettings(YARD, { quality: 'off' }), 'submitted)'],
  [
    'a mirror, whose view has no maps',
    { ...YARD, entities: [...YARD.entities, createEntity({ ...MIRROR, material: { mirror: 1 } })] },
    ALL_FOUR,
  ],
  [
    'light lists and another filter',
    withSettings(YARD, { filter: 'pcss', lightPolicy: 'nearest-per-entity', lightsPerEntity: 2 }),
    'pcss)',
  ],
])('specialised pipelines draw what the general ones do, with %s', async (_, scene, fixed) => {
  expect(differingPixels(await draw(scene, SIZE, specialised), await draw(scene, SIZE, general), 1)).toBe(0);
  expect(pipelineLabel()).toContain(fixed);
});

test('a source that waits for retirement lights unshadowed', async () => {
  const tight = withSettings({ ...YARD, lights: YARD.lights.slice(1, 2) }, { budgetMiB: 1 });
  const larger = withShadows(tight, 'left', { resolution: 512 });
  await draw(tight, SIZE, specialised);
  const { sources } = specialised.render(larger, { ...SIZE, holdRetirementFrames: 9 });
  expect([sources[0].state, pipelineLabel()]).toEqual(['waiting', expect.stringContaining('submitted, spot)')]);
  const picture = await specialised.readPicture();
  const unshadowed = await draw(withSettings(larger, { quality: 'off' }), SIZE, general);
  expect(differingPixels(picture, unshadowed, 1)).toBe(0);
});
