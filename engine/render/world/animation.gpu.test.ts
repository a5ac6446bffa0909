import { expect, test, vi } from 'vitest';
import { probePixel } from '../../analysis/probe/probePixel.ts';
import { traceTruth } from '../../analysis/truth/traceTruth.ts';
import { sceneAtTime } from '../../scene/animation/evaluate.ts';
import { frozenScene } from '../../scene/animation/freeze.ts';
import { createScene, RULES_NAMES } from '../../scene/schema.ts';
import { withSettings } from '../../shadows/settings.ts';
import { takeCensus } from '../../testing/census.ts';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { meshAsset, postMesh, withPost } from '../../testing/rigs.ts';
import { edited } from '../../testing/scenes.ts';

const { context, renderer, draw } = await testGpu();
const SIZE = { width: 48, height: 48 };
const MAPS = { ...SIZE, mapsOnly: true };

const lamp = (id, x) => ({ id, type: 'spot', position: [x, 6, 0], intensity: 60, shadows: { resolution: 256 } });
const stage = (...lights) =>
  createScene({
    settings: { antialias: false, shadowLightLimit: 3 },
    // The middle of the picture is the floor at x = -0.9, seen from below the bent post.
    camera: { position: [-0.9, 2, 4], target: [-0.9, 0, 0] },
    lights,
    entities: [{ id: 'floor', mesh: 'plane', scale: [60, 1, 6], castShadows: false }],
  });
const SCENE = withPost(stage(lamp('lamp', 0)), 'post');

test.each(RULES_NAMES)('under %s, playing into a pose draws what that pose does as a plain mesh', async (rules) => {
  const scene = withSettings(SCENE, { rules });
  const upright = await draw(scene, SIZE);
  await draw(sceneAtTime(scene, 0.4), SIZE);
  const played = await draw(sceneAtTime(scene, 1), SIZE);
  expect(differingPixels(played, upright)).toBeGreaterThan(20);
  const plain = frozenScene(sceneAtTime(scene, 1));
  // A new entity makes the world start again.
  const rebuilt = { ...plain, entities: [...plain.entities, { ...plain.entities.at(-1), id: 'new' }] };
  expect(differingPixels(played, await draw(rebuilt, SIZE))).toBe(0);
});

test('the probe and the rays see the pose', async () => {
  const at = async (time) => {
    await draw(sceneAtTime(SCENE, time), SIZE);
    const [{ visibility, ray }] = (await probePixel(renderer, { x: 24, y: 24 })).lights;
    return { visibility, blocked: !!ray.blocker, wrong: (await traceTruth(renderer)).wrong };
  };
  // Bent, the post reaches x = -1 at a height of 1, so its shadow reaches -1.2. Upright, the shadow ends at -0.3.
  expect(await at(0)).toEqual({ visibility: 1, blocked: false, wrong: 0 });
  expect(await at(1)).toEqual({ visibility: 0, blocked: true, wrong: 0 });
});

test('only the maps that a moving thing touches are drawn again', async () => {
  let scene = stage(lamp('left', -20), lamp('between', 0), lamp('right', 20));
  for (const x of [-21, -20, 20, 21]) scene = withPost(scene, `post at ${x}`, [x, 0, 0]);
  await renderer.settle(sceneAtTime(scene, 0.1), MAPS);
  const { frame, sources } = await renderer.settle(sceneAtTime(scene, 0.2), MAPS);
  const redrawn = sources.filter(({ views }) => views[0].lastRedraw.frame === frame);
  expect(redrawn.map(({ lightId }) => lightId)).toEqual(['left', 'right']);
  for (const { views } of redrawn) expect(views[0].lastRedraw.share).toBeLessThan(0.25);
});

/** A plain mesh that is replaced in every frame, as a linked page does. */
function replaced(scene, time) {
  const { positions, normals, indices } = postMesh();
  const { reference, asset } = meshAsset({ positions: positions.map((value) => value * (1 + time)), normals, indices });
  return { ...edited(scene, 'entities', 'post', { mesh: reference }), assets: { [reference]: asset } };
}

test.each([
  ['a skinned mesh', SCENE, sceneAtTime],
  ['a mesh that is replaced', frozenScene(SCENE), replaced],
])('%s is written over its last pose, and allocates nothing', async (_, scene, pose) => {
  for (const time of [0.01, 0.02, 0.03]) await renderer.settle(pose(scene, time), MAPS);
  const census = takeCensus(context.device);
  const writes = vi.spyOn(context.device.queue, 'writeBuffer');
  for (let frame = 1; frame <= 30; frame++) {
    const { sources } = await renderer.settle(pose(scene, frame / 30), MAPS);
    expect(sources[0].views[0].lastRedraw.reason).toBe('caster-changed');
  }
  const places = writes.mock.calls.filter(([{ label }]) => label === 'positions').map(([, offset]) => offset);
  writes.mockRestore();
  expect([places.length, new Set(places).size, census.labels()]).toEqual([30, 1, []]);
});
