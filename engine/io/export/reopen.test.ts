import { expect, test } from 'vitest';
import { SceneGraph } from '../../scene/graph.ts';
import { createScene } from '../../scene/schema.ts';
import { entityNamed, open } from '../import/testing/files.ts';
import { gltf } from '../import/testing/gltf.ts';
import { parseScene } from '../scene/parse.ts';
import { serializeScene } from '../scene/serialize.ts';
import { fullScene } from '../testing/scenes.ts';
import { exportGltf } from './index.ts';

const reopen = async (scene) => open({ 'a.glb': (await exportGltf(scene)).content });
const near = (values, digits = 4) => [...values].map((value) => expect.closeTo(value, digits));

test('our own .glb reopens with its settings, shadows, flags and cameras', async () => {
  const before = fullScene();
  before.lights[2].cookie = 'builtin:window';
  const opened = await reopen(before);
  const { scene } = opened;
  expect(scene).toMatchObject({ settings: before.settings, fog: before.fog, notes: before.notes });
  expect(scene.lights.map(({ shadows }) => shadows)).toEqual(before.lights.map(({ shadows }) => shadows));
  expect(scene.lights.map(({ cookie }) => cookie)).toEqual([null, null, 'builtin:window']);
  expect(entityNamed(opened, 'sail')).toMatchObject({ castShadows: true, receiveShadows: false });
  expect(scene.camera).toMatchObject({ name: 'Main', position: [4, 3, 6], target: near([0, 0.5, 0]), far: 500 });
  expect(scene.cameras).toMatchObject([{ name: 'Top', shadows: false }]);
  expect(opened.warnings).toEqual([expect.stringContaining('the cookie of "Lamp"')]);
});

test('an empty scene reopens with nothing added', async () => {
  expect(await reopen(createScene())).toMatchObject({ scene: { lights: [], entities: [] }, added: [], warnings: [] });
});

test('samplers come back as they went', async () => {
  const sampler = { wrap: 'mirror', wrapV: 'clamp', magFilter: 'nearest', minFilter: 'nearest', mipmapFilter: 'none' };
  const material = { layers: [{ image: 'builtin:checker', ...sampler }] };
  const { scene } = await reopen(createScene({ entities: [{ id: 'a', mesh: 'box', material }] }));
  expect(scene.entities[0].material.maps.baseColor).toMatchObject(sampler);
});

test('extras that hold a wrong value are left out, with the cause', async () => {
  const scenes = [{ name: 'Level', nodes: [0], extras: { shadowscope: { settings: { budgetMiB: -1 } } } }];
  const { scene, warnings } = await open({ 'a.gltf': gltf({ scenes }) });
  expect(scene.settings.budgetMiB).toBe(512);
  expect(warnings).toEqual([expect.stringMatching(/extras.shadowscope of "Level": settings.budgetMiB is -1/)]);
});

test.each([
  [256, 0],
  [257, 1],
  [800, 1],
])('a chain of %i parents opens, and so does its export, with every shape kept', async (length, warnings) => {
  // The uneven scale at the root shears all that is turned below it.
  const entities = Array.from({ length }, (_, i) => ({
    ...{ id: `${i}`, parent: i > 0 ? `${i - 1}` : null, mesh: 'box' },
    ...(i === 0 ? { scale: [1, -2, 3] } : { position: [0.01, 0, 0], rotation: [1, 2, 3] }),
  }));
  const saved = parseScene(serializeScene(createScene({ entities })));
  expect(saved.scene.entities.at(-1).parent).toBe(`${length - 2}`);
  expect(saved.warnings).toHaveLength(warnings);
  const { scene } = await reopen(saved.scene);
  const last = ({ entities, assets }) => {
    const graph = new SceneGraph({ entities, assets });
    return [...graph.worldMatrix(graph.indexOf(`${length - 1}`))];
  };
  expect(last(scene)).toEqual(near(last(saved.scene), 3));
});
