import { PlaneGeometry, SphereGeometry } from 'three';
import { afterAll, expect, test } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { createEntity } from '../../scene/schema.ts';
import { differingTexels, drawDepths, MAPS_ONLY } from '../../testing/depths.ts';
import { chooser, yard } from '../../testing/edits.ts';
import { asHardware, asSoftware, testGpu } from '../../testing/gpu.ts';
import { addGeometry, edited } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context } = await testGpu();
const [plain, merging] = [asSoftware(context), asHardware(context)].map((as) => new Renderer(as, { decodeImage }));
afterAll(() => {
  for (const renderer of [plain, merging]) renderer.destroy();
});

/** Balls and open bowls of sixty shapes, some mirrored, with triangles from far under a texel to many texels wide. One holds a lamp. */
function scattered(settings) {
  const { between, pick } = chooser(31);
  const scene = yard(settings, 256);
  const assets = {};
  const meshes = Array.from({ length: 60 }, (_, i) =>
    addGeometry(
      assets,
      new SphereGeometry(1, 4 + (i % 20), 4 + Math.floor(i / 4), 0, 2 * Math.PI, 0, i % 3 ? Math.PI : 2),
    ),
  );
  const balls = Array.from({ length: 90 }, (_, i) => {
    const size = between(0.2, 0.8) ** 3;
    return createEntity({
      id: `ball ${i}`,
      mesh: meshes[i % meshes.length],
      position: i === 1 ? [0, 2.5, 1.1] : [between(-2, 2), between(0.5, 2), between(-2, 2)],
      rotation: [between(0, 180), between(0, 180), 0],
      scale: [size * pick([1, 1, -1]), size, size * 0.5],
    });
  });
  return { ...scene, assets, entities: [...scene.entities, ...balls] };
}

/** Draws both ways, and returns the number of draw calls that each made. */
async function expectSameMaps(scene, from = { ...scene, entities: [] }) {
  // The first frame that wants merged draws only asks for their pipelines.
  await merging.settle(scene, MAPS_ONLY);
  for (const renderer of [plain, merging]) await renderer.settle(from, MAPS_ONLY);
  const [wanted, got] = [await drawDepths(plain, scene), await drawDepths(merging, scene)];
  expect(wanted.depths.some((depths) => depths.some((depth) => depth < 1))).toBe(true);
  expect(differingTexels(wanted, got)).toBe(0);
  return { plain: wanted.stats.shadowDraws, merged: got.stats.shadowDraws };
}

test.each([
  ['both sides', { casterSide: 'both' }],
  ['front faces', { casterSide: 'front' }],
  ['back faces', { casterSide: 'back' }],
  ['three.js’s rules', { rules: 'three' }],
  ['PlayCanvas’s atlas', { rules: 'playcanvas' }],
])('merged draws leave every texel as single draws do, with %s', async (_, settings) => {
  const draws = await expectSameMaps(scattered(settings));
  expect(draws.merged).toBeLessThan(draws.plain * 0.6);
});

test('the same holds where a part of a map is drawn again', async () => {
  const scene = scattered({});
  const draws = await expectSameMaps(edited(scene, 'entities', 'box 2', { scale: [3, 1, 3] }), scene);
  expect(draws.merged).toBeLessThan(draws.plain);
});

test('a mesh with too many vertices for a merged index is drawn on its own', async () => {
  const scene = scattered({ shadowLightLimit: 1 });
  const mesh = addGeometry(scene.assets, new PlaneGeometry(2, 2, 256, 256).rotateX(-Math.PI / 2));
  const entities = [...scene.entities, createEntity({ id: 'sheet', mesh, position: [-2, 2, 0] })];
  const draws = await expectSameMaps({ ...scene, lights: scene.lights.slice(1, 2), entities });
  expect(draws.merged).toBeLessThan(draws.plain);
});
