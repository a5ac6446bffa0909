import { expect, test } from 'vitest';
import { parseScene } from '../scene/parse.ts';
import { serializeScene } from '../scene/serialize.ts';
import { open } from './testing/files.ts';
import { gltf } from './testing/gltf.ts';
import { hasModels, NO_MODELS, openShared } from './testing/sharedModels.ts';

/** Two walls that span a box. */
const walls = (x, y, z) => `v 0 0 0\nv ${x} 0 0\nv 0 ${y} 0\nv 0 0 ${z}\nf 1 2 3\nf 1 3 4`;

test.each([
  ['a room in metres', [8, 3, 6], 1],
  ['a room in centimetres', [800, 300, 600], 0.01],
  ['a level with ceilings 128 units high', [1024, 128, 1024], 0.0254],
  ['a figure 17 units tall', [8, 17, 4], 0.1],
  ['a house in millimetres', [12_000, 9000, 10_000], 0.001],
])('%s gets its unit, and a saved scene keeps it', async (_, size, metresPerUnit) => {
  const { scene } = await open({ 'a.obj': walls(...size) });
  expect(scene.settings.metresPerUnit).toBe(metresPerUnit);
  expect(parseScene(serializeScene(scene)).scene.settings.metresPerUnit).toBe(metresPerUnit);
});

test('a wide glTF with hills 100 high is in metres, as the format says', async () => {
  const { scene } = await open({ 'a.gltf': gltf({ nodes: [{ mesh: 0, scale: [2000, 100, 1] }] }) });
  expect(scene.settings.metresPerUnit).toBe(1);
});

// What each shows has a known real size: a desk, a player, a fox, a gateway, a flat, a town and a balloon.
test.for([
  ['b3d-desk/IntroDesk.b3d', 0.01],
  ['b3d-level/pocketdimension5.b3d', 0.01],
  ['b3d-character/character.b3d', 0.1],
  ['fox-skinned/Fox.glb', 0.01],
  ['portal-pbr/portal.glb', 0.01],
  ['rooms-level/room.glb', 1],
  ['town-webp/town_model.gltf', 1],
])('%s has %d metres to a unit', async ([path, metresPerUnit], { skip }) => {
  skip(!hasModels, NO_MODELS);
  expect((await openShared(path)).scene.settings.metresPerUnit).toBe(metresPerUnit);
});
