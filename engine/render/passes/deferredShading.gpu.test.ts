import { PlaneGeometry, SphereGeometry } from 'three';
import { afterAll, expect, test } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { createEntity } from '../../scene/schema.ts';
import { chooser, ENTITY_EDITS, yard } from '../../testing/edits.ts';
import { asHardware, asSoftware, testGpu } from '../../testing/gpu.ts';
import { differingPixels, expectLinear, rgbOf } from '../../testing/pixels.ts';
import { withPost } from '../../testing/rigs.ts';
import { addGeometry, addImage, edited, FLOOR, plainScene, withSettings } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context, draw } = await testGpu();
const [forward, deferred] = [asSoftware(context), asHardware(context)].map((as) => new Renderer(as, { decodeImage }));
afterAll(() => {
  for (const renderer of [forward, deferred]) renderer.destroy();
});
// Not a whole number of workgroups either way.
const SIZE = { width: 123, height: 85 };

const deferredBatches = () =>
  deferred.latest.state.picture.draws.map(({ pipeline }) => pipeline.value.label.startsWith('visibility buffer'));

/** A fragment shader estimates a triangle's normal from its neighbours, so the biases that read it are off. */
const PLAIN = yard({ antialias: true, filter: '3x3', faceNormalBias: false, contactHardening: false }, 256);
const YARD = { ...PLAIN, lights: PLAIN.lights.slice(0, 2), camera: { ...PLAIN.camera, position: [2, 3, 7] } };
const plus = (entities, assets = {}) => ({
  ...YARD,
  assets,
  entities: [...YARD.entities, ...entities.map(createEntity)],
});
const BALL = { id: 'ball', mesh: 'sphere', position: [0, 1.5, 2], scale: [2, 2, 2] };

/** The rasteriser interpolates from corners that it has snapped to a grid, which shows in a few pixels on shadows' edges. */
async function expectSamePicture(scene, message?) {
  const picture = await draw(scene, SIZE, deferred);
  expect(differingPixels(picture, await draw(scene, SIZE, forward), 1), message).toBeLessThanOrEqual(5);
  return picture;
}

function painted() {
  const [assets, sphere] = [{}, new SphereGeometry(1, 12, 8)];
  const { between } = chooser(2);
  const colors = Uint8Array.from({ length: sphere.attributes.position.count * 4 }, () => between(0, 255));
  const mesh = addGeometry(assets, sphere, { colors, partSizes: [180, sphere.index.count - 180] });
  return plus(
    [{ ...BALL, mesh, scale: [1, 1, 1], material: { color: [1, 0, 0] }, extraMaterials: [{ specular: 1 }] }],
    assets,
  );
}

function bowls() {
  const assets = {};
  const mesh = addGeometry(assets, new SphereGeometry(1, 12, 8, 0, 2 * Math.PI, 1.5, 1.6));
  const bowl = (x, twoSided, id) => ({
    id,
    mesh,
    position: [x * 1.2, twoSided ? 2 : 1, 2],
    scale: [x, 1, 1],
    material: { twoSided },
  });
  return plus([bowl(1, true, 'a'), bowl(-1, true, 'b'), bowl(1, false, 'c'), bowl(-1, false, 'd')], assets);
}

const moved = ([x, y, z]) => [x + 1e5, y, z - 1e5];

const SCENES = {
  'Classic and Standard materials': plus([
    { ...BALL, material: { specular: 0.5, shininess: 20, emission: [0.2, 0, 0] } },
    { ...BALL, id: 'metal', position: [2, 1, 2], material: { type: 'standard', metallic: 0.8, roughness: 0.4 } },
    { ...BALL, id: 'unshadowed', position: [-2, 0.2, 1], receiveShadows: false },
  ]),
  'vertex colours and parts': painted(),
  'back faces and mirrored meshes': bowls(),
  'a floor that passes under the eye': edited(YARD, 'entities', 'floor', { scale: [300, 1, 300] }),
  'an orthographic camera': { ...plus([BALL]), camera: { ...YARD.camera, projection: 'orthographic', height: 7 } },
  'a bent skin': edited(withPost(YARD, 'post', [0, 0, 3]), 'entities', 'post knee', { rotation: [0, 0, 50] }),
  'a scene far from the origin': {
    ...YARD,
    camera: { ...YARD.camera, position: moved(YARD.camera.position), target: moved(YARD.camera.target) },
    lights: YARD.lights.map((light) => ({ ...light, position: moved(light.position) })),
    entities: YARD.entities.map((entity) => (entity.parent ? entity : { ...entity, position: moved(entity.position) })),
  },
  'a point light that outranks the sun': {
    ...YARD,
    lights: [PLAIN.lights[0], { ...PLAIN.lights[3], shadows: { ...PLAIN.lights[3].shadows, priority: 1 } }],
  },
  'light lists': withSettings(
    { ...YARD, lights: PLAIN.lights },
    { lightPolicy: 'nearest-per-entity', lightsPerEntity: 2 },
  ),
  fog: { ...plus([BALL]), fog: { ...YARD.fog, enabled: true, density: 0.05, steps: 4 } },
};

test.each(Object.entries(SCENES))('deferred shading draws what fragment shaders do, with %s', async (_, scene) => {
  await expectSamePicture(scene);
  expect(deferredBatches()).not.toContain(false);
});

test('a surface has the light that the spec gives it, in and out of shadow', async () => {
  const scene = plainScene({
    settings: { antialias: true, ambient: [0.1, 0.1, 0.1] },
    entities: [FLOOR, { id: 'lid', mesh: 'box', position: [0, 3, 0], scale: [2, 0.1, 2] }],
  });
  const picture = await draw(scene, SIZE, deferred);
  expect(deferredBatches()).toEqual([true, true]);
  expectLinear(rgbOf(picture, scene, [3, 0, 0]), 0.55);
  expectLinear(rgbOf(picture, scene, [0, 0, 0]), 0.05);
});

test('a sample can name a late triangle of a late instance', async () => {
  const assets = {};
  // Each number passes the fourteen bits of one channel. The other instances are behind the camera.
  const mesh = addGeometry(assets, new SphereGeometry(1, 130, 70));
  const unseen = Array.from({ length: 17_000 }, (_, i) => ({ id: `${i}`, mesh: 'plane', position: [0, 0, 200] }));
  await expectSamePicture(plus([...unseen, { ...BALL, mesh, rotation: [-70, 0, 0], scale: [1, 1, 1] }], assets));
  expect(deferredBatches()).not.toContain(false);
});

test('textured surfaces are lit as they are drawn, and the first in a plane shows, whichever kind it is', async () => {
  const assets = {};
  const mesh = addGeometry(assets, new PlaneGeometry(2, 2));
  const green = { layers: [{ image: addImage(assets, [[[0, 255, 0]]]) }], color: [0, 0, 0], emission: [0, 1, 0] };
  const glowing = (shininess, emission) => ({ color: [0, 0, 0], emission, shininess });
  const sheet = (id, x, material) => ({ id, mesh, position: [x, 1.5, 3], material });
  const scene = plus(
    [
      sheet('a', -1, glowing(5, [1, 0, 0])),
      sheet('b', -1, green),
      sheet('c', 1.5, green),
      sheet('d', 1.5, glowing(6, [0, 0, 1])),
    ],
    assets,
  );
  const picture = await expectSamePicture(scene);
  expect(deferredBatches().slice(-3)).toEqual([true, false, true]);
  expectLinear(rgbOf(picture, scene, [-1, 1.5, 3]), [1, 0, 0]);
  expectLinear(rgbOf(picture, scene, [1.5, 1.5, 3]), [0, 1, 0]);
});

test('it follows edits, whether all of the picture is drawn again or a part', async () => {
  const choose = chooser(4);
  let scene = plus([BALL]);
  for (const name of ['move', 'add', 'paint', 'stretch', 'add', 'flag', 'remove', 'move']) {
    scene = ENTITY_EDITS[name](scene, choose);
    await expectSamePicture(scene, name);
  }
  expect(deferredBatches()).not.toContain(false);
});

test('it follows a mesh that is replaced by one of the same size, and meshes that outgrow the buffers', async () => {
  const assets = {};
  const sphere = new SphereGeometry(0.5, 12, 8);
  const triangles = sphere.index.array;
  const turned = (by) => ({
    indices: Uint32Array.from(triangles, (_, i) => triangles[(i + by * 3) % triangles.length]),
  });
  const meshes = [0, 7, 31].map((by) => addGeometry(assets, sphere, turned(by)));
  let scene = plus([BALL], assets);
  const large = addGeometry(assets, new SphereGeometry(0.5, 80, 60));
  for (const mesh of meshes) {
    scene = edited(scene, 'entities', 'ball', { mesh });
    await expectSamePicture(scene);
  }
  await expectSamePicture({
    ...scene,
    entities: [...scene.entities, createEntity({ id: 'large', mesh: large, position: [2, 1, 3] })],
  });
});

test('meshes that are used once share draw calls, but for those that are hidden, mirrored or used again', async () => {
  const assets = {};
  const meshes = Array.from({ length: 40 }, (_, i) => {
    const sphere = new SphereGeometry(0.3, 4 + i, 4);
    return addGeometry(assets, sphere, { partSizes: [12, sphere.index.count - 12] });
  });
  const balls = [...meshes, meshes[30]].map((mesh, i) => ({
    id: `ball ${i}`,
    mesh,
    position: [(i % 8) * 0.7 - 2.5, 0.5 + Math.floor(i / 8) * 0.5, 2],
    scale: [i === 20 ? -1 : 1, 1, 1],
    visible: i !== 5,
    material: { color: [i / 40, 0.5, 1 - i / 40] },
  }));
  const scene = withSettings(plus(balls, assets), { quality: 'off' });
  const [joined, single] = [
    (await expectSamePicture(scene)).report.stats,
    (await draw(scene, SIZE, forward)).report.stats,
  ];
  expect(joined.triangles).toBe(single.triangles);
  expect(joined.draws).toBeLessThan(single.draws / 4);

  // A copy takes its mesh out of the chain, and its removal puts it back. Each draws only a part of the picture.
  const copy = createEntity({ ...balls[10], id: 'copy', position: [3, 2, 2] });
  for (const entities of [[...scene.entities, copy], scene.entities])
    expect((await expectSamePicture({ ...scene, entities })).report.stats.pictureShare).toBeLessThan(0.5);
});

test('glass is blended over light, so with any in the scene nothing is deferred', async () => {
  await expectSamePicture(plus([{ ...BALL, material: { alphaMode: 'blend', opacity: 0.4 } }]));
  expect(deferredBatches()).not.toContain(true);
});

test('the remedies that read a triangle’s normal give the same picture of flat faces', async () => {
  await expectSamePicture(withSettings(YARD, { faceNormalBias: true, contactHardening: true }));
  expect(deferredBatches()).not.toContain(false);
});
