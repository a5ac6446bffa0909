import { Matrix4, OrthographicCamera, WebGPUCoordinateSystem } from 'three';
import { expect, test } from 'vitest';
import { cameraFrustum } from '../scene/camera.ts';
import { anyCamera, seenAt, threeCamera, vector } from '../testing/frusta.ts';
import { expectClose, forAll, point, real, shares } from '../testing/random.ts';
import { clipFromWorld, depthToMetres, frustumCorners } from './frustum.ts';
import { cropProjection } from './rect.ts';

const project = (matrix, world) => world.clone().applyMatrix4(new Matrix4().fromArray(matrix)).toArray();
const AHEAD = { position: [0, 0, 0], target: [0, 0, -1], fov: 90, near: 1, far: 10 };

test('a camera projects as three.js does, from any origin, and its depth turns back into metres', () => {
  forAll({ camera: anyCamera, aspect: real(0.5, 3), at: shares, origin: point(1000) }, (input) => {
    const { camera, aspect, at, origin } = input;
    const [frustum, three] = [cameraFrustum(camera, aspect), threeCamera(camera, aspect)];
    const metres = camera.near + at[2] * (camera.far - camera.near);
    const world = seenAt(three, at[0], at[1], metres);
    const [x, y, z] = world.clone().project(three).toArray();
    expectClose(project(clipFromWorld(frustum), world), [x, y, z], 1e-7);
    expectClose(project(clipFromWorld(frustum, origin, true), world.sub(vector(origin))), [x, y, 1 - z], 1e-7);
    expect(depthToMetres(frustum, z)).toBeCloseTo(metres, 5);
  });
});

test('an orthographic frustum projects as three.js does', () => {
  const frustum = { ...cameraFrustum(AHEAD, 1), perspective: false, halfWidth: 4, halfHeight: 2 };
  const three = new OrthographicCamera(-4, 4, 2, -2, 1, 10);
  three.coordinateSystem = WebGPUCoordinateSystem;
  three.updateProjectionMatrix();
  expectClose(clipFromWorld(frustum), three.projectionMatrix.elements);
  expect(depthToMetres(frustum, 0.5)).toBe(5.5);
});

test('corners run left to right, bottom to top, then near to far', () => {
  const corners = frustumCorners(cameraFrustum(AHEAD, 2));
  expectClose(
    [0, 1, 2, 7].flatMap((i) => corners[i]),
    [-2, -1, -1, 2, -1, -1, -2, 1, -1, 20, 10, -10],
  );
});

test.each([
  ['on its target', { target: [0, 0, 0] }],
  ['looking straight down', { target: [0, -1, 0] }],
  ['whose far plane is before its near one', { far: 0.5 }],
])('a camera %s still has a projection', (_, change) => {
  const matrix = clipFromWorld(cameraFrustum({ ...AHEAD, ...change }, 1));
  expect(new Matrix4().fromArray(matrix).determinant()).toBeLessThan(-0.1);
});

test('a cropped projection is three.js’s view offset', () => {
  const three = threeCamera(AHEAD, 2);
  three.setViewOffset(200, 100, 30, 10, 50, 20);
  const rect = { x: 30, y: 10, width: 50, height: 20 };
  expectClose(cropProjection(clipFromWorld(cameraFrustum(AHEAD, 2)), rect, 200, 100), three.projectionMatrix.elements);
});
