import { expect, test } from 'vitest';
import { countCalls } from '../../testing/census.ts';
import { chooser, ENTITY_EDITS, editSetting, LIGHTING_EDITS, yard } from '../../testing/edits.ts';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { edited } from '../../testing/scenes.ts';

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
