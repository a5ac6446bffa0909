import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { hasModels, NO_MODELS, openShared } from '../import/testing/sharedModels.ts';
import { exportGltf, exportThree } from './index.ts';

/** Loads the exported `.glb` in three.js, less its images, and runs the exported code on it. */
async function load(given) {
  const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => new THREE.Texture() }));
  const { content } = await exportGltf(given);
  const scene = new THREE.Scene().add((await loader.parseAsync(content.slice().buffer, '')).scene);
  const body = exportThree(given)
    .content.replace(/^import .*/m, '')
    .replace('export function', 'function');
  const renderer = { shadowMap: {} };
  const lights = new Function('THREE', `${body}; return addLights;`)(THREE)(scene, renderer);
  scene.updateMatrixWorld();
  for (const light of lights) if (light.target) light.shadow.updateMatrices(light);
  return { scene, renderer, lights, meshes: scene.getObjectsByProperty('isMesh', true) };
}

const withProps = (lights, ...entities) =>
  createScene({ lights, entities: [{ id: 'floor', mesh: 'plane', scale: [10, 1, 10] }, ...entities] });
const CRATE = { id: 'crate', mesh: 'box', position: [0, 0.5, 0] };

test('every material casts from both sides, as it did, and under the three.js rules keeps its own side', async () => {
  const scene = withProps([{ id: 'sun', type: 'directional' }], { ...CRATE, material: { shadowSide: 'front' } });
  const sides = async (rules) =>
    (await load({ ...scene, settings: { ...scene.settings, rules } })).meshes.map(
      ({ material }) => material.shadowSide,
    );
  expect((await sides('blitz3d'))[0]).toBe(THREE.DoubleSide);
  expect(await sides('three')).toEqual([null, THREE.FrontSide]);
});

test('faint glass casts nothing, and a see-through texture casts where it reaches its cut-off', async () => {
  const blended = (id, material) => ({ ...CRATE, id, material: { alphaMode: 'blend', ...material } });
  const { meshes } = await load(
    withProps(
      [{ id: 'sun', type: 'directional' }],
      blended('glass', { opacity: 0.2 }),
      blended('smoked', { opacity: 0.8 }),
      blended('net', { opacity: 0.8, layers: [{ image: 'builtin:lattice' }] }),
    ),
  );
  expect(meshes.map(({ castShadow }) => castShadow)).toEqual([true, false, true, true]);
  const net = meshes[3];
  net.onBeforeShadow(null, net, null, null, null, net.customDepthMaterial);
  expect([net.customDepthMaterial.alphaTest, net.material.alphaTest]).toEqual([0.5 / 0.8, 0]);
});

test('the near plane follows the casters, however long the range is', async () => {
  const bulb = { id: 'bulb', type: 'point', position: [0, 1.4, 0], range: 1000 };
  const scene = withProps([bulb], CRATE);
  const { near } = (await load(scene)).lights[0].shadow.camera;
  expect(near).toBeLessThan(0.4 / Math.sqrt(3));
  expect(near).toBeGreaterThan(0.04);
});

test('a 90° spot keeps its cone, and gets a camera that can hold a map', async () => {
  const [light] = (await load(withProps([{ id: 'flood', type: 'spot', outerAngle: 90 }], CRATE))).lights;
  expect(light.angle).toBeCloseTo(Math.PI / 2);
  expect(light.shadow.camera.fov).toBeLessThanOrEqual(160);
  expect(light.shadow.getFrustum().containsPoint(new THREE.Vector3(5, 0, 5))).toBe(true);
});

describe.skipIf(!hasModels)(`real models (skipped if ${NO_MODELS})`, () => {
  test('lights-chair-room has each light once, and its exposure leaves ambient light alone', async () => {
    const given = (await openShared('lights-chair-room/MixedLightingExample.gltf')).scene;
    const { exposure, ambient } = given.settings;
    expect(exposure).toBeLessThan(0.5);
    const { scene, renderer, lights } = await load(given);
    const [fill, ...others] = scene.getObjectsByProperty('isLight', true);
    expect(others).toEqual(lights);
    expect(lights).toHaveLength(given.lights.length);
    expect((fill.color.g * fill.intensity * renderer.toneMappingExposure) / Math.PI).toBeCloseTo(ambient[1], 6);
    for (const [i, { intensity }] of lights.entries())
      expect(intensity / (given.lights[i].intensity * exposure)).toBeCloseTo(1, 6);
  });

  test('in b3d-desk, a flag reaches one of the meshes that share a name', async () => {
    const given = (await openShared('b3d-desk/IntroDesk.b3d')).scene;
    const drawn = given.entities.filter(({ mesh }) => mesh);
    const chosen = drawn.findLast((entity) => drawn.some((other) => other !== entity && other.name === entity.name));
    const entities = given.entities.map((entity) => ({ ...entity, castShadows: entity !== chosen }));
    const { meshes } = await load({ ...given, entities });
    const owners = meshes
      .filter(({ castShadow }) => !castShadow)
      .map((mesh) => (mesh.userData.name ? mesh : mesh.parent));
    expect([...new Set(owners.map(({ userData }) => userData.shadowscope.id))]).toEqual([chosen.id]);
  });

  test('the sun of b3d-level covers the level, and little more', async () => {
    const { meshes, lights } = await load((await openShared('b3d-level/pocketdimension5.b3d')).scene);
    const level = meshes.reduce((box, mesh) => box.expandByObject(mesh), new THREE.Box3());
    const { shadow } = lights.find((light) => light.isDirectionalLight && light.castShadow);
    const { left, right, bottom, top } = shadow.camera;
    expect(Math.max(right - left, top - bottom)).toBeLessThan(1.1 * level.getSize(new THREE.Vector3()).length());
    const casting = meshes.filter(({ castShadow }) => castShadow);
    const corners = casting.flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
        mesh.localToWorld(mesh.getVertexPosition(i, new THREE.Vector3())),
      ),
    );
    expect(corners.filter((corner) => !shadow.getFrustum().containsPoint(corner))).toEqual([]);
  });
});
