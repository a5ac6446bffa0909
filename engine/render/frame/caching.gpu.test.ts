import { expect, test, vi } from 'vitest';
import { createEntity } from '../../scene/schema.ts';
import { countCalls } from '../../testing/census.ts';
import { chooser, ENTITY_EDITS, editSetting, importModel, LIGHTING_EDITS, yard } from '../../testing/edits.ts';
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

const MIRROR = { id: 'mirror', mesh: 'plane', position: [0, 2, -3], rotation: [90, 0, 0], scale: [9, 1, 4] };
const SPARKS = { id: 'sparks', position: [1, 0.5, 1], particles: { count: 60, size: 0.4, speed: 1.5 } };
const editEffect = (id, change) => (scene, choose) =>
  edited(
    scene,
    'entities',
    id,
    change(
      scene.entities.find((entity) => entity.id === id),
      choose,
    ),
  );
const editFog = (change) => (scene, choose) => ({ ...scene, fog: { ...scene.fog, ...change(scene.fog, choose) } });

test('the same holds with fog, mirrors and particles coming and going', async () => {
  const choose = chooser(1229);
  const { move, flag, paint } = ENTITY_EDITS;
  const { aim, orbit, limit } = LIGHTING_EDITS;
  const toggle = (id) => editEffect(id, ({ visible }) => ({ visible: !visible }));
  const options = { ...SIZE, time: 1 };
  const effects = [
    editFog(({ enabled }) => ({ enabled: !enabled })),
    editFog((_, { between }) => ({ density: between(0.02, 0.1), shadowStrength: between(0.5, 1) })),
    editEffect('mirror', (_, { between }) => ({ position: [between(-1, 1), 2, between(-4, -2)] })),
    editEffect('mirror', ({ material }, { between }) => ({ material: { ...material, mirror: between(0.3, 1) } })),
    toggle('mirror'),
    editEffect('sparks', (_, { between }) => ({ position: [between(-2, 2), 0.5, between(-2, 2)] })),
    editEffect('sparks', ({ particles }, { between, pick }) => ({
      particles: { ...particles, count: pick([40, 80]), size: between(0.2, 0.6) },
    })),
    editEffect('sparks', ({ receiveShadows }) => ({ receiveShadows: !receiveShadows })),
    (scene) => {
      options.time += 0.3;
      return scene;
    },
    toggle('sparks'),
  ];
  const scratch = newRenderer();
  const plain = yard({ antialias: true }, 256);
  const extras = [{ ...MIRROR, material: { mirror: 1 } }, SPARKS].map(createEntity);
  let scene = { ...plain, fog: { ...plain.fog, steps: 4 }, entities: [...plain.entities, ...extras] };
  // Each effect's edits come round three times, each followed by an ordinary edit, so every one meets several mixes of the others.
  for (let step = 0; step < effects.length * 6; step++) {
    const edit =
      step % 2 ? choose.pick([move, move, move, flag, paint, aim, orbit, limit]) : effects[(step / 2) % effects.length];
    scene = edit(scene, choose);
    const cached = await draw(scene, options);
    await scratch.settle(EMPTY, { width: 1, height: 1 });
    expect(differingPixels(cached, await draw(scene, options, scratch)), `step ${step}`).toBe(0);
  }
  scratch.destroy();
});

test('a new mesh is appended: the meshes already there are not uploaded again', async () => {
  const choose = chooser(5);
  let scene = yard({ antialias: true }, 256);
  await draw(scene, SIZE);
  const { queue } = context.device;
  const spy = vi.spyOn(queue, 'writeBuffer');
  // Enough meshes to outgrow the buffers.
  for (let i = 0; i < 20; i++) {
    scene = importModel(scene, choose);
    await renderer.settle(scene, { ...SIZE, mapsOnly: true });
  }
  expect(spy.mock.calls.filter(([{ label }]) => label === 'positions')).toHaveLength(20);
  spy.mockRestore();
  const scratch = newRenderer();
  expect(differingPixels(await draw(scene, SIZE), await draw(scene, SIZE, scratch))).toBe(0);
  scratch.destroy();
});

test.each(['adding', 'deleting'])(
  '%s a copy redraws only what it touches, in the picture and the maps',
  async (edit) => {
    const without = yard({ antialias: true }, 256);
    const copy = { ...without.entities[2], id: 'copy', position: [3.5, 0.5, 1.5] };
    const withCopy = { ...without, entities: without.entities.toSpliced(3, 0, copy) };
    const [scene, next] = edit === 'adding' ? [without, withCopy] : [withCopy, without];
    await draw(scene, SIZE);
    const picture = await draw(next, SIZE);
    const { frame, sources } = picture.report;
    const redraws = sources.flatMap(({ views }) => views.map(({ lastRedraw }) => lastRedraw));
    const reasons = redraws
      .filter((each) => each.frame === frame)
      .map(({ reason, entityId }) => `${reason} ${entityId}`);
    expect(new Set(reasons)).toEqual(new Set(['caster-changed copy']));
    const scratch = newRenderer();
    expect(differingPixels(picture, await draw(next, SIZE, scratch))).toBe(0);
    scratch.destroy();
  },
);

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
