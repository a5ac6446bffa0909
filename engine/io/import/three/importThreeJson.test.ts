import { strToU8 } from 'fflate';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { cornersOf, mesh, named, yard } from '../../../../link/testing/threePage.ts';
import { describeContent } from '../../content.ts';
import { Tally } from '../../limits.ts';
import { openFiles } from '../../open.ts';
import { readPixels } from '../pixels.ts';

const open = (json, prefix = '') =>
  openFiles(new Map([['scene.json', strToU8(prefix + JSON.stringify(json, null, '\t'))]]));

function saved({ scene }) {
  scene.updateMatrixWorld();
  return scene.toJSON();
}

test('a scene opens under three.js’s rules, with its names, flags, shadow settings and camera', async () => {
  const page = yard();
  page.sun.shadow.camera.left = -9;
  page.scene.add(page.camera);
  const { scene, added } = await open(saved(page), '\uFEFF');
  expect([scene.settings.rules, added, scene.cameras[0].position]).toEqual(['three', [], [0, 14, 14]]);
  expect(scene.lights).toMatchObject([
    { name: 'Sun', position: [0, 10, -10], shadows: { enabled: true, three: { camera: { left: -9 } } } },
  ]);
  expect(named(scene, 'Crate')).toMatchObject({ castShadows: true, receiveShadows: false });
  expect(Math.max(...cornersOf(scene, 'Crate'))).toBe(3);
});

test('an alphaMap cuts by its green channel', async () => {
  const page = yard();
  const alphaMap = new THREE.DataTexture(Uint8Array.of(0, 255, 0, 255, 255, 0, 255, 255), 2, 1);
  page.scene.add(mesh('Fence', undefined, { alphaMap, alphaTest: 0.4 }));
  const { scene } = await open(saved(page));
  const { alphaMode, alphaCutoff, layers } = named(scene, 'Fence').material;
  const { data } = await readPixels(scene.assets[layers[0].image].bytes, '', new Tally());
  expect([alphaMode, alphaCutoff, data[3], data[7]]).toEqual(['mask', 0.4, 255, 0]);
});

test('what three.js’s editor publishes gives its filter, and a bare geometry gets a sun', async () => {
  const page = yard();
  const app = {
    metadata: { type: 'App' },
    project: { shadowType: THREE.VSMShadowMap },
    camera: page.camera.toJSON(),
    scene: saved(page),
  };
  expect((await open(app)).scene.settings.three.type).toBe('vsm');
  const bare = await open(new THREE.BufferGeometry().copy(new THREE.BoxGeometry()).toJSON());
  expect([describeContent(bare).triangles, bare.added.length, bare.scene.entities[0].castShadows]).toEqual([
    12,
    2,
    true,
  ]);
});

test('a shape with too many segments, and a damaged file, are refused', async () => {
  const json = saved(yard());
  Object.assign(json.geometries[1], { widthSegments: 1e5, heightSegments: 1e5 });
  await expect(open(json)).rejects.toThrow('past the limit of 20,000,000 triangles');
  await expect(open({ ...json, geometries: [{ type: 'BufferGeometry' }] })).rejects.toThrow(
    'is a damaged three.js file',
  );
});
