import { MathUtils, OrthographicCamera, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { expect } from 'vitest';

// Expected pixels are worked out here with three.js's camera and the sRGB formula, not with the engine's own maths.

export const toSrgbByte = (linear) => {
  const value = Math.min(Math.max(linear, 0), 1);
  return 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
};

export const toLinear = (byte) => (byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);

export function threeCamera(camera, { width, height }) {
  const [top, right] = [camera.height / 2, (camera.height * width) / height / 2];
  const result =
    camera.projection === 'orthographic'
      ? new OrthographicCamera(-right, right, top, -top, camera.near, camera.far)
      : new PerspectiveCamera(camera.fov, width / height, camera.near, camera.far);
  result.position.fromArray(camera.position);
  result.lookAt(...camera.target);
  result.rotateZ(MathUtils.degToRad(camera.roll ?? 0));
  result.updateMatrixWorld();
  return result;
}

/** The pixel that shows a world point. */
export function pixelOf(camera, size, point) {
  const { x, y } = new Vector3(...point).project(threeCamera(camera, size));
  return { x: Math.floor((x / 2 + 0.5) * size.width), y: Math.floor((0.5 - y / 2) * size.height) };
}

/** The ray through a pixel's centre. */
export function pixelRay(camera, size, x, y) {
  const raycaster = new Raycaster();
  const through = { x: ((x + 0.5) / size.width) * 2 - 1, y: 1 - ((y + 0.5) / size.height) * 2 };
  raycaster.setFromCamera(through, threeCamera(camera, size));
  return raycaster.ray;
}

export const rgbAt = ({ data, width }, { x, y }) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];

export const rgbOf = (picture, scene, point) => rgbAt(picture, pixelOf(scene.camera, picture, point));

/** Checks sRGB bytes against a linear colour, or one value for all three channels. */
export function expectLinear(bytes, linear, tolerance = 1.5) {
  const wanted = bytes.map((_, i) => toSrgbByte(linear[i] ?? linear));
  const worst = Math.max(...bytes.map((byte, i) => Math.abs(byte - wanted[i])));
  expect(worst, `got ${bytes}, wanted ${wanted.map(Math.round)}`).toBeLessThanOrEqual(tolerance);
}

/** How many pixels differ by more than `tolerance` in any channel. */
export function differingPixels(a, b, tolerance = 0) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((i) => Math.abs(a.data[at + i] - b.data[at + i]) > tolerance)) count++;
  }
  return count;
}
