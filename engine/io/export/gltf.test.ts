import { validateBytes } from 'gltf-validator';
import { Box3, MathUtils, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { fullScene, HOSTILE, hostileScene } from '../testing/scenes.ts';
import { exportGltf } from './index.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 4));

/** Reads it with three.js, less the images, which need a DOM. */
async function load(scene) {
  const { content } = await exportGltf(scene);
  const loader = new GLTFLoader().register(() => ({ name: 'no-images', loadTexture: async () => null }));
  const gltf = await loader.parseAsync(content.slice().buffer, '');
  gltf.scene.updateMatrixWorld();
  return gltf;
}

const second = { layers: [{ image: 'builtin:checker', uvSet: 1, wrap: 'clamp', rotation: 30 }], emissionStrength: 4 };

test.each([
  ['a full scene', fullScene()],
  ['an empty scene', createScene()],
  ['a hard-edged cone', createScene({ lights: [{ id: 'a', type: 'spot', innerAngle: 90, outerAngle: 90 }] })],
  ['a second UV set that the mesh lacks', createScene({ entities: [{ id: 'a', mesh: 'cone', material: second }] })],
])('Khronos’s validator accepts %s', async (_, scene) => {
  const { issues } = await validateBytes((await exportGltf(scene)).content);
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
});

test('three.js finds the same lights, camera and hierarchy', async () => {
  const { scene, cameras, parser } = await load(fullScene());
  const lamp = scene.getObjectByName('Lamp');
  const aim = (object) => new Vector3(0, 0, -1).transformDirection(object.matrixWorld).toArray();
  expect(lamp).toMatchObject({
    isSpotLight: true,
    intensity: 40,
    distance: 12,
    userData: { shadowscope: { shadows: { priority: 1 } } },
  });
  expect([...lamp.position, ...aim(lamp), ...lamp.color]).toEqual(near([1, 4, 2, 0, -0.8, -0.6, 1, 0.5, 0.25]));
  expect([lamp.angle, lamp.angle * (1 - lamp.penumbra)].map(MathUtils.radToDeg)).toEqual(near([35, 20]));
  expect(aim(scene.getObjectByName('sun'))).toEqual(near([1 / 3, -2 / 3, -2 / 3]));
  expect([cameras[0].fov, ...aim(cameras[0])]).toEqual(near([40, ...new Vector3(-4, -2.5, -6).normalize()]));
  // A quarter turn about Y takes the crate's +X offset to −Z.
  const { min, max } = new Box3().setFromObject(scene.getObjectByName('crate'));
  expect([...min, ...max]).toEqual(near([-0.5, 0, -0.5, 0.5, 1, 0.5]));
  expect(parser.json.images.map(({ name }) => name)).toEqual(['builtin:tiles', 'pixel.png']);
  expect(scene.userData.shadowscope.omitted.join()).toMatch(/Hidden entities.*Cookies.*Custom shaders.*Particles/);
});

test('equal entities share one mesh, and names stay text', async () => {
  const entities = ['a', 'b', 'c'].map((id) => ({ id, mesh: 'box', material: { color: [id === 'c' ? 1 : 0, 0, 0] } }));
  expect((await load(createScene({ entities }))).parser.json.nodes.map(({ mesh }) => mesh)).toEqual([
    0,
    0,
    1,
    undefined,
  ]);
  expect((await load(hostileScene())).parser.json.nodes.map(({ name }) => name)).toEqual([HOSTILE, HOSTILE, HOSTILE]);
});

const lightmap = { image: 'builtin:checker', uvSet: 1 };

test.each([
  [
    'adds to a grey',
    { color: [0.25, 0.25, 0.25], layers: [{ ...lightmap, blend: 'add' }, { image: 'builtin:tiles' }] },
  ],
  ['multiplies', { color: [1, 1, 1], layers: [lightmap, { image: 'builtin:tiles' }] }],
])('under a lightmap that %s, the base texture is the one kept', async (_, material) => {
  const { json } = (await load(createScene({ entities: [{ id: 'a', mesh: 'box', material }] }))).parser;
  expect(json.images.map(({ name }) => name)).toEqual(['builtin:tiles']);
  expect(json.materials[0].pbrMetallicRoughness.baseColorFactor ?? [1, 1, 1, 1]).toEqual([1, 1, 1, 1]);
});
