import { expect, test } from 'vitest';
import { sceneAtTime } from '../../scene/animation/index.ts';
import { countInconsistencies } from '../../scene/consistency.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { poseScene } from '../../scene/pose.ts';
import { createEntity, createLight, createScene } from '../../scene/schema.ts';
import { FbxFile } from '../import/testing/fbx.ts';
import { open, rounded } from '../import/testing/files.ts';
import { parseScene } from '../scene/parse.ts';
import { serializeScene } from '../scene/serialize.ts';
import { addModel, importAgain } from './merge.ts';
import { isVersionOf, liveImports } from './provenance.ts';

/** Triangles by name, each at an x; a lamp; and a clip that lifts the door by `lift` in a second. In metres. */
function level({ things = { Wall: 0, Door: 2, Crate: 4 }, lamp = 3, lift = 1, height = 1 } = {}) {
  const file = new FbxFile();
  for (const [name, x] of Object.entries(things)) {
    const node = file.node(name, { 'Lcl Translation': [x, 0, 0] });
    file.geometry(node, [], {}, [0, 0, 0, 1, 0, 0, 0, height, 0]);
    if (name === 'Door')
      file.animate(file.take('Open'), node, 'Lcl Translation', 'Y', [
        [0, 0],
        [1, lift],
      ]);
  }
  const light = { Intensity: 100, EnableFarAttenuation: 1, FarAttenuationEnd: 8 };
  file.add('NodeAttribute', '', 'Light', light, [], file.node('Lamp', { 'Lcl Translation': [0, lamp, 1] }));
  return open({ 'level.fbx': file.text() });
}

const change = (items, id, fields) => items.map((item) => (item.id === id ? { ...item, ...fields } : item));
const byId = (items, id) => items.find((item) => item.id === id);
function boxOf(scene, id) {
  const graph = new SceneGraph(scene);
  const { min, max } = graph.worldBounds(graph.indexOf(id));
  return rounded([...min, ...max]);
}
function reopened(scene) {
  const parsed = parseScene(serializeScene(scene));
  expect([parsed.warnings, countInconsistencies(scene)]).toEqual([[], 0]);
  return parsed.scene;
}

test('a model added to a scene in centimetres is scaled, lights it alike, and plays its clip', async () => {
  const model = await level();
  const host = createScene({
    settings: { metresPerUnit: 0.01, exposure: model.scene.settings.exposure },
    entities: [{ id: 'door', mesh: 'box' }],
    lights: [{ id: 'lamp', type: 'spot' }],
  });
  const { scene, root } = addModel(host, model, [0, 0, 50]);
  expect([scene.entities[0], scene.lights[0], scene.settings]).toEqual([
    host.entities[0],
    host.lights[0],
    host.settings,
  ]);
  expect(byId(scene.entities, 'door_2')).toMatchObject({ name: 'Door', parent: root });
  expect(poseScene(scene).lights[1]).toMatchObject({ position: [0, 300, 150], range: 800, intensity: 10_000 });
  const played = sceneAtTime(reopened(scene), 1);
  expect(boxOf(played, 'door_2')).toEqual([200, 100, 50, 300, 200, 50]);
  expect(boxOf(played, 'door')[1]).toBe(-0.5);
});

test('importing again takes what the file changed, and keeps the lights, the tuning and the edits', async () => {
  const { scene: first } = await level();
  const shadows = { ...first.lights[0].shadows, normalBias: 4 };
  const edited = reopened({
    ...first,
    settings: { ...first.settings, quality: 'low' },
    lights: [
      ...change(first.lights, 'lamp', { shadows, intensity: 7 }),
      createLight({ id: 'torch', type: 'spot', parent: 'crate' }),
    ],
    entities: [
      ...change(first.entities, 'wall', { position: [0, 0, 9], castShadows: false }),
      createEntity({ id: 'box', mesh: 'sphere' }),
    ],
  });
  const second = await level({ things: { Wall: 0, Door: 6, Box: 8 }, lamp: 5, lift: 2, height: 3 });
  expect(isVersionOf(edited.imports[0], second)).toBe(true);
  const posed = sceneAtTime(edited, 1);
  const scene = importAgain(posed, second, posed.imports[0]);

  expect([scene.settings, scene.camera]).toEqual([edited.settings, edited.camera]);
  expect(boxOf(scene, 'wall')).toEqual([0, 0, 9, 1, 3, 9]);
  expect(byId(scene.entities, 'wall').castShadows).toBe(false);
  expect(boxOf(scene, 'door')).toEqual([6, 2, 0, 7, 5, 0]);
  expect(scene.animation.clips).toHaveLength(1);
  expect([byId(scene.entities, 'box').mesh, byId(scene.entities, 'box_2').name]).toEqual(['sphere', 'Box']);
  expect(byId(scene.entities, 'crate').mesh).toBeNull();
  expect(poseScene(scene).lights).toMatchObject([
    { id: 'lamp', position: [0, 5, 1], intensity: 7, shadows: { normalBias: 4 } },
    { id: 'torch', position: [4, 5, 0] },
  ]);
  expect(
    Object.values(scene.assets)
      .map(({ type }) => type)
      .sort(),
  ).toEqual(['keyframes', 'mesh']);
  expect(serializeScene(importAgain(scene, second, scene.imports[0]))).toBe(serializeScene(scene));
});

test('what the user deleted stays deleted, and what the file dropped goes', async () => {
  const { scene: first } = await level();
  const edited = { ...first, entities: first.entities.filter(({ id }) => id !== 'wall'), lights: [] };
  const scene = reopened(importAgain(edited, await level({ things: { Wall: 1, Crate: 4 } }), edited.imports[0]));
  expect(scene.entities.map(({ name }) => name)).toEqual(['Crate', 'Lamp']);
  expect([scene.lights, scene.animation.clips]).toEqual([[], []]);
});

test('a model added twice has two sets of clips, and each copy is updated where it stands', async () => {
  const model = await level();
  const twice = addModel(addModel(createScene(), model, [0, 0, 0]).scene, model, [0, 0, 20]).scene;
  const next = await level({ lift: 4 });
  const scene = sceneAtTime(
    reopened(liveImports(twice).reduce((now, record) => importAgain(now, next, record), twice)),
    1,
  );
  expect([boxOf(scene, 'door'), boxOf(scene, 'door_2')].map((box) => box.slice(0, 3))).toEqual([
    [2, 4, 0],
    [2, 4, 20],
  ]);
});

test('another model in a file of the same name is no version of it', async () => {
  const [{ scene }, other] = [await level(), await level({ things: { Tree: 0, Rock: 1, Bush: 2 } })];
  expect(isVersionOf(scene.imports[0], other)).toBe(false);
});
