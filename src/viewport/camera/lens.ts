import { OrthographicCamera, PerspectiveCamera, Ray, Vector3 } from 'three';
import { type Camera, cameraFrustum, type Posed, type Vec3 } from '../../../engine/index.ts';
import type { PicturePoint } from '../../editor/clickTool.ts';

export type Lens = PerspectiveCamera | OrthographicCamera;

export function createLens(projection: Camera['projection']): Lens {
  return projection === 'orthographic' ? new OrthographicCamera() : new PerspectiveCamera();
}

/** Makes a three.js camera see what the engine draws. */
export function lensFor(camera: Posed<Camera>, aspect: number, lens = createLens(camera.projection)): Lens {
  const { up, halfWidth, halfHeight } = cameraFrustum(camera, aspect);
  Object.assign(lens, { near: camera.near, far: camera.far, zoom: 1 });
  if (lens instanceof PerspectiveCamera) Object.assign(lens, { fov: camera.fov, aspect });
  else Object.assign(lens, { left: -halfWidth, right: halfWidth, bottom: -halfHeight, top: halfHeight });
  lens.position.set(...camera.position);
  lens.up.set(...up);
  lens.lookAt(...camera.target);
  lens.updateProjectionMatrix();
  lens.updateMatrixWorld();
  return lens;
}

/** How many metres the picture spans from bottom to top, as far away as `point`. */
export function viewHeightAt(lens: Lens, point: Vector3): number {
  const spread = lens instanceof PerspectiveCamera ? point.distanceTo(lens.position) : 1;
  return (2 * spread) / lens.projectionMatrix.elements[5];
}

/** From `point` back to the camera. Distance means nothing to an orthographic one, so the view's height stands in. */
export function towardLens(lens: Lens, point: Vector3): Vector3 {
  if (lens instanceof PerspectiveCamera) return lens.position.clone().sub(point);
  return lens.getWorldDirection(new Vector3()).multiplyScalar(-viewHeightAt(lens, point));
}

/** Null for a point that is behind the camera or outside the picture. */
export function project(lens: Lens, point: Vec3): PicturePoint | null {
  const view = new Vector3(...point).applyMatrix4(lens.matrixWorldInverse);
  if (view.z >= 0) return null;
  const { x, y } = view.applyMatrix4(lens.projectionMatrix);
  return Math.abs(x) > 1 || Math.abs(y) > 1 ? null : { u: (x + 1) / 2, v: (1 - y) / 2 };
}

/** Starts on the near plane, so that it misses what is clipped from the picture. */
export function rayThrough(lens: Lens, { u, v }: PicturePoint): Ray {
  const origin = new Vector3(u * 2 - 1, 1 - v * 2, -1).applyMatrix4(lens.projectionMatrixInverse);
  const inView = lens instanceof PerspectiveCamera ? origin.clone() : new Vector3(0, 0, -1);
  const direction = inView.transformDirection(lens.matrixWorld);
  return new Ray(origin.applyMatrix4(lens.matrixWorld), direction);
}
