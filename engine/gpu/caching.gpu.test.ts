import { expect, test } from 'vitest';
import { decodeImage } from '../../cli/images.ts';
import { countCalls } from '../testing/census.ts';
import { chooser, ENTITY_EDITS, editSetting, LIGHTING_EDITS, yard } from '../testing/edits.ts';
import { testGpu } from '../testing/gpu.ts';
import { differingPixels } from '../testing/pixels.ts';
import { edited, withSettings } from '../testing/scenes.ts';
import { Renderer } from './renderer.ts';

const { context, renderer, draw, newRenderer } = await testGpu();
const SIZE = { width: 96, height: 64 };
const EMPTY = { ...yard({ quality: 'off', antialias: true }, 256), entities: [] };

test('after any run of edits, the cached picture equals one drawn from scratch', async () => {
  const choose = chooser(2026);
  const { move, ...others } = ENTITY_EDITS;
  const rare = Object.values({ ...others, ...LIGHTING_EDITS, side: editSetting('casterSide', ['both', 'back']) });
  const scratch = newRenderer();
  let scene = yard({ antialias: true }, 256);
  let partial = 0;
  for (let step = 0; step < 60; step++) {
    scene = (step % 2 ? move : choose.pick(rare))(scene, choose);
    const cached = await draw(scene, SIZE);
    partial += Number(cached.report.stats.pictureShare < 1);
    // An empty scene frees every map and instance, and keeps the compiled pipelines.
    await scratch.settle(EMPTY, { width: 1, height: 1 });
    expect(differingPixels(cached, await draw(scene, SIZE, scratch)), `step ${step}`).toBe(0);
  }
  expect(partial).toBeGreaterThan(10);
  scratch.destroy();
});

test('an unchanged scene gives the GPU nothing to do', async () => {
  const scene = yard({ antialias: true }, 256);
  await draw(scene, SIZE);
  const idle = () => {
    for (let i = 0; i < 5; i++) expect(renderer.render(scene, SIZE)).toMatchObject({ submitted: false, settled: true });
  };
  expect(await countCalls(context.device.queue, ['submit', 'writeBuffer', 'writeTexture'], idle)).toBe(0);
});

test('a layer is drawn again only when something in it changes, and says why', async () => {
  const scene = yard({ antialias: true }, 256);
  await draw(scene, SIZE);
  const redrawn = async (next) => {
    const { frame, sources } = (await draw(next, SIZE)).report;
    return sources.flatMap(({ lightId, views }) =>
      views.filter(({ lastRedraw }) => lastRedraw.frame === frame).map((view) => ({ lightId, ...view })),
    );
  };

  const turned = edited(scene, 'lights', 'left', { direction: [4, -5, 0] });
  expect(await redrawn(turned)).toMatchObject([{ lightId: 'left', lastRedraw: { reason: 'light-changed' } }]);
  // The box is at x = 3.4 and under the bulb's height, so only the face toward +X sees it.
  const nudged = await redrawn(edited(turned, 'entities', 'box 4', { position: [3.5, 0.5, 0] }));
  expect(nudged.filter(({ lightId }) => lightId === 'bulb')).toMatchObject([
    { label: '+X', lastRedraw: { reason: 'caster-changed', entityId: 'box 4' } },
  ]);
  expect(Math.max(...nudged.map(({ lastRedraw }) => lastRedraw.share))).toBeLessThan(0.25);
});

/** Only a hardware adapter gets specialised pipelines. */
const rendererOn = (software) =>
  new Renderer({ ...context, adapter: { ...context.adapter, software } }, { decodeImage });
const general = rendererOn(true);

test('changing quality, priority, bias or filter needs no new pipeline', async () => {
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

test('no frame waits for a specialised pipeline, and it draws what the general one does', async () => {
  const specialised = rendererOn(false);
  const first = yard({ antialias: true, filter: '3x3' }, 256);
  const second = withSettings(first, { filter: 'pcss', lightPolicy: 'nearest-per-entity', lightsPerEntity: 2 });
  for (const scene of [first, second]) {
    if (scene === second) expect(specialised.render(scene, SIZE)).toMatchObject({ submitted: true, settled: false });
    expect(differingPixels(await draw(scene, SIZE, specialised), await draw(scene, SIZE, general), 1)).toBe(0);
    expect(specialised.drawnFrame().prepared.pictureDraws[0].pipeline.value.label).toContain(scene.settings.filter);
  }
});
