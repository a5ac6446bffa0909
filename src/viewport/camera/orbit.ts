import { MathUtils, MOUSE, PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MAX_VIEW_SIZE } from '../../editor/cameras.ts';
import { holdCamera, steerCamera } from '../../editor/travel.ts';
import { getViewCamera } from '../../editor/view.ts';
import { FirstPerson } from './firstPerson.ts';
import type { Lens } from './lens.ts';
import { notchesOf, zoomToPointer } from './zoom.ts';

const MIN_VIEW_HEIGHT = 1e-6;

/** Orbit, pan, zoom, fly and walk. The controls move `lens`, and each move is written to the camera that the viewport looks from. */
export function createOrbit(lens: Lens, element: HTMLElement, signal: AbortSignal): OrbitControls {
  const firstPerson = new FirstPerson(element, signal);
  const orbit = new OrbitControls(lens, element);
  orbit.mouseButtons.MIDDLE = MOUSE.ROTATE;
  orbit.zoomToCursor = true;
  orbit.keyPanSpeed = 20;
  orbit.keyRotateSpeed = 6;
  orbit.maxDistance = MAX_VIEW_SIZE;
  orbit.listenToKeyEvents(element);

  // The controls' own dolly closes in on the pivot, and never gets past it into a room.
  const wheel = (event: WheelEvent): void => {
    if (!orbit.enabled || !(lens instanceof PerspectiveCamera)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const { left, top, width, height } = element.getBoundingClientRect();
    const at = { u: (event.clientX - left) / width, v: (event.clientY - top) / height };
    if (event.deltaY !== 0 && !firstPerson.wheel(notchesOf(event))) zoomToPointer(lens, at, notchesOf(event));
  };
  element.addEventListener('wheel', wheel, { capture: true, passive: false, signal });
  // The controls listen on the document, so this runs before they see the move.
  const yieldDrag = (): void => {
    orbit.enableRotate = !firstPerson.looking;
    orbit.enablePan = !firstPerson.looking;
  };
  for (const type of ['pointermove', 'pointerup']) element.addEventListener(type, yieldDrag, { signal });

  orbit.addEventListener('start', () => {
    holdCamera(true);
    orbit.minDistance = getViewCamera().near;
  });
  orbit.addEventListener('end', () => holdCamera(false));
  orbit.addEventListener('change', () => {
    // The controls zoom an orthographic lens, and dolly a perspective one.
    const height = MathUtils.clamp(getViewCamera().height / lens.zoom, MIN_VIEW_HEIGHT, MAX_VIEW_SIZE);
    steerCamera({ position: lens.position.toArray(), target: orbit.target.toArray(), height });
  });
  return orbit;
}
