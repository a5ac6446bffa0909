import { Plane, Vector3 } from 'three';
import { edit, getScene } from '../../editor/document.ts';
import { getSelection } from '../../editor/selection.ts';
import { selectionMover, selectionPivot } from '../../editor/transform.ts';
import { useView } from '../../editor/view.ts';
import { type Lens, rayThrough, towardLens } from '../camera/lens.ts';
import type { Drag } from './drag.ts';

const UP = new Vector3(0, 1, 0);
/** Seen at a lower angle than this (its sine), a level plane turns one pixel into metres. */
const MIN_SINE = 0.1;
/** How far one drag may carry a thing, in multiples of its distance from the camera. */
const MAX_REACH = 4;

/** Slides the selection level with the ground, or up and down with Shift, keeping `grabbed` under the pointer. */
export function directDrag(liveLens: Lens, grabbed: Vector3): Drag | null {
  // The camera may have the dragged entity as its parent. A copy keeps the drag from chasing its own effect.
  const lens = liveLens.clone();
  const pivot = selectionPivot(getScene(), getSelection());
  if (!pivot) return null;
  const place = selectionMover(getScene(), getSelection(), pivot);
  const toCamera = towardLens(lens, grabbed);
  const facing = toCamera.clone().setY(0).normalize();
  const grazing = Math.abs(toCamera.y) < MIN_SINE * toCamera.length();
  const held = grabbed.clone();

  return {
    move(pointer) {
      const upright = pointer.vertical || grazing;
      // Seen from straight above, nothing shows how high the pointer is.
      if (upright && facing.lengthSq() === 0) return;
      const plane = new Plane().setFromNormalAndCoplanarPoint(upright ? facing : UP, held);
      const point = rayThrough(lens, pointer).intersectPlane(plane, new Vector3());
      if (!point || point.distanceTo(grabbed) > MAX_REACH * toCamera.length()) return;
      if (pointer.vertical) held.y = point.y;
      else held.copy(point);

      const move = held.clone().sub(grabbed);
      if (pointer.snapping) {
        const step = useView.getState().snapSteps.metres;
        for (const axis of ['x', 'y', 'z'] as const) {
          const from = pivot.position[axis];
          if (Math.abs(move[axis]) > step * 1e-6) move[axis] = Math.round((from + move[axis]) / step) * step - from;
        }
      }
      edit('Move', (scene) => place(scene, { move }));
    },
  };
}
