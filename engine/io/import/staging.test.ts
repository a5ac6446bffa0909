import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { boundsCorners } from '../../math/bounds.ts';
import { distance } from '../../math/vectors.ts';
import { describeContent } from '../content.ts';
import { entityNamed, open } from './testing/files.ts';
import { gltf, litGltf } from './testing/gltf.ts';

describe.each([0.001, 1, 1000, 1e6])('a model with no lights, %d units wide,', async (unit) => {
  const points = [
    [10, 2, 0],
    [11, 2, 0],
    [10, 5, 1],
  ];
  const vertices = points.map((point) => `v ${point.map((value) => value * unit).join(' ')}\n`).join('');
  const opened = await open({ 'sail.obj': `${vertices}f 1 2 3` });
  const { camera, settings, lights } = opened.scene;
  const corners = boundsCorners(describeContent(opened).bounds);

  test('gets a sun and a floor that are not counted as its own', () => {
    expect(opened.added).toEqual(['sun', 'floor']);
    expect(lights).toMatchObject([{ type: 'directional' }]);
    expect(describeContent(opened)).toMatchObject({ triangles: 1, lights: 0 });
    const floor = entityNamed(opened, 'Floor');
    expect(floor.position[1] / unit).toBeGreaterThan(1.99);
    expect(floor.position[1] / unit).toBeLessThan(2);
    expect(floor.scale[0] / unit).toBeGreaterThan(6);
  });

  test('is wholly in view, and fills much of it', () => {
    const view = new PerspectiveCamera(camera.fov, 4 / 3, camera.near, camera.far);
    view.position.set(...camera.position);
    view.lookAt(...camera.target);
    view.updateMatrixWorld();
    const projected = corners.map((corner) => new Vector3(...corner).project(view));
    expect(projected.flatMap((point) => point.toArray()).every((value) => Math.abs(value) < 1)).toBe(true);
    expect(Math.max(...projected.map(({ y }) => Math.abs(y)))).toBeGreaterThan(0.7);
  });

  test('has a shadow distance and a bias in proportion', () => {
    const furthest = Math.max(...corners.map((corner) => distance(corner, camera.position)));
    expect(settings.shadowDistance / furthest).toBeGreaterThan(1);
    expect(settings.shadowDistance / furthest).toBeLessThan(3);
    expect(lights[0].shadows.depthBias / unit).toBeGreaterThan(1e-5);
    expect(lights[0].shadows.depthBias / unit).toBeLessThan(1e-3);
  });
});

test('a small thing on a wide ground of its own is what the camera and the shadows fit', async () => {
  const ground = 'o Ground\nv -500 0 500\nv 500 0 500\nv 0 0 -500\nf 1 2 3\n';
  const { scene } = await open({ 'a.obj': `${ground}o Hut\nv 10 0 0\nv 14 0 0\nv 10 2 0\nf 4 5 6` });
  expect(scene.camera.target).toEqual([12, 1, 0]);
  expect(scene.settings.shadowDistance).toBeLessThan(30);
  expect(scene.camera.far).toBeGreaterThan(1000);
});

test.each([
  [[1, 1, 1], 1],
  [[-1, 1, 1], 1],
  [[1, 1, -1], -1],
])('a lone triangle scaled by %j is seen and lit from its front', async (scale, side) => {
  const { scene } = await open({ 'a.gltf': gltf({ nodes: [{ mesh: 0, scale }] }) });
  expect(Math.sign(scene.camera.position[2])).toBe(side);
  expect(Math.sign(scene.lights[0].direction[2])).toBe(-side);
});

test.each([0.001, 1, 1000])(
  'a lamp with no range, on a model %d units wide, reaches it and is exposed for',
  async (unit) => {
    const lamp = [{ type: 'point', intensity: 50_000 }, { translation: [unit / 3, unit / 3, 2 * unit] }];
    const { scene, added } = await open({ 'a.gltf': litGltf([lamp], { scale: [unit, unit, unit] }) });
    expect(added).toEqual([]);
    expect(scene.lights[0].intensity).toBe(50_000);
    expect(scene.lights[0].range / unit).toBeGreaterThan(4);
    expect(scene.lights[0].range / unit).toBeLessThan(10);
    // White under pi lux is 1.
    expect((scene.settings.exposure * 50_000) / (2 * unit) ** 2 / Math.PI).toBeCloseTo(1, 1);
  },
);

test.each([
  [1, 1],
  [3, 3],
  [9, 4],
])('%d lights get a shadow limit of %d', async (count, limit) => {
  const { scene } = await open({
    'a.gltf': litGltf(Array(count).fill([{ type: 'directional', intensity: 3 / count }, {}])),
  });
  expect(scene.settings).toMatchObject({ shadowLightLimit: limit, exposure: 1 });
});
