import { PerspectiveCamera, Ray, Vector3 } from 'three';
import type { Camera, Vec3 } from '../../../engine/index.ts';
import type { PicturePoint } from '../../editor/clickTool.ts';

/** Makes a three.js camera see what the engine draws. */
export function lensFor(camera: Camera, aspect: number, lens = new PerspectiveCamera()): PerspectiveCamera {
  Object.assign(lens, { fov: camera.fov, near: camera.near, far: camera.far, aspect });
  lens.position.set(...camera.position);
  lens.lookAt(...camera.target);
  lens.updateProjectionMatrix();
  lens.updateMatrixWorld();
  return lens;
}

/** Null for a point that is behind the camera or outside the picture. */
export function project(lens: PerspectiveCamera, point: Vec3): PicturePoint | null {
  const view = new Vector3(...point).applyMatrix4(lens.matrixWorldInverse);
  if (view.z >= 0) return null;
  const { x, y } = view.applyMatrix4(lens.projectionMatrix);
  return Math.abs(x) > 1 || Math.abs(y) > 1 ? null : { u: (x + 1) / 2, v: (1 - y) / 2 };
}

/** Starts on the near plane, so that it misses what is clipped from the picture. */
export function rayThrough(lens: PerspectiveCamera, { u, v }: PicturePoint): Ray {
  const origin = new Vector3(u * 2 - 1, 1 - v * 2, -1).applyMatrix4(lens.projectionMatrixInverse);
  const direction = origin.clone().transformDirection(lens.matrixWorld);
  return new Ray(origin.applyMatrix4(lens.matrixWorld), direction);
}
