import { fromMetres } from '../../../engine/index.ts';
import type { PicturePoint } from '../../editor/clickTool.ts';
import { getScene } from '../../editor/document.ts';
import { pickVisible } from '../../editor/picking.ts';
import { currentSight, levelSize, poseOf, steerCamera } from '../../editor/travel.ts';
import { getViewCamera } from '../../editor/view.ts';
import { type Lens, rayThrough } from './lens.ts';

/** The share of the distance to the surface that is left after one notch of the wheel. */
const LEFT_PER_NOTCH = 0.85;
/** A notch never moves less than this many metres, or this share of a small scene, so the wheel goes on through a wall. */
const SHORTEST_STEP = { metres: 0.15, share: 1 / 150 };

/** Dollies along the pointer's ray, in for `notches` above 0. The pivot moves to the depth of the surface under the pointer. */
export function zoomToPointer(lens: Lens, at: PicturePoint, notches: number): void {
  const { eye, sight } = currentSight();
  const ray = rayThrough(lens, at);
  const hit = pickVisible(ray);
  const reach = hit ? hit.point.distanceTo(eye) : sight.length();
  const { near } = getViewCamera();
  const least = Math.min(fromMetres(SHORTEST_STEP.metres, getScene().settings), levelSize() * SHORTEST_STEP.share);
  const wanted = Math.max(reach * Math.abs(1 - LEFT_PER_NOTCH ** notches), least * Math.abs(notches));
  // With nothing behind a surface, such as the ground, the camera stops at it.
  const isLast = hit && !pickVisible(ray.clone().recast(hit.distance + least / 100));
  const step = notches < 0 ? -wanted : Math.min(wanted, isLast ? Math.max(reach - 3 * near, 0) : Infinity);
  const depth = (reach - step) * ray.direction.dot(sight.clone().normalize());
  sight.setLength(Math.max(depth, isLast ? 0 : 4 * least, 2 * near));
  steerCamera(poseOf(eye.addScaledVector(ray.direction, step), sight));
}

/** A mouse's notch is 100 pixels or 3 lines. A trackpad's pinch comes as small steps with Ctrl held. */
export function notchesOf({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const notches = -deltaY / (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
  return Math.max(Math.min(ctrlKey && Math.abs(notches) < 0.5 ? notches * 6 : notches, 10), -10);
}
