import fc from 'fast-check';
import { PerspectiveCamera, Vector3, WebGPUCoordinateSystem } from 'three';
import { direction, point, real } from './random.ts';

export const vector = (values) => new Vector3(...values);

/** The same camera as three.js sees it. */
export function threeCamera({ position, target, fov, near, far }, aspect) {
  const camera = new PerspectiveCamera(fov, aspect, near, far);
  camera.coordinateSystem = WebGPUCoordinateSystem;
  camera.updateProjectionMatrix();
  camera.position.copy(vector(position));
  camera.lookAt(vector(target));
  camera.updateMatrixWorld();
  return camera;
}

/** The world point at shares from 0 to 1 across and up a three.js camera's picture, and a depth in metres. */
export function seenAt(camera, across, up, depth) {
  const half = Math.tan((camera.fov * Math.PI) / 360) * depth;
  return camera.localToWorld(new Vector3((2 * across - 1) * half * camera.aspect, (2 * up - 1) * half, -depth));
}

/** A world point in a frustum's own terms: -1 to 1 across its picture, and metres along its axis. */
export function placeIn(frustum, world) {
  const offset = world.clone().sub(vector(frustum.eye));
  const [x, y, depth] = [frustum.right, frustum.up, frustum.forward].map((axis) => offset.dot(vector(axis)));
  const spread = frustum.perspective ? depth : 1;
  return { x: x / (frustum.halfWidth * spread), y: y / (frustum.halfHeight * spread), depth };
}

/** It never looks straight up or down, where three.js and the engine choose different rolls. */
export const anyCamera = fc
  .record({
    position: point(20),
    heading: direction.filter(([x, , z]) => Math.hypot(x, z) > 0.01),
    fov: real(10, 120),
    near: real(0.05, 1),
    far: real(20, 500),
  })
  .map(({ heading, ...camera }) => ({ ...camera, target: vector(camera.position).add(vector(heading)).toArray() }));
