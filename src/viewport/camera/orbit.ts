import { MathUtils, MOUSE } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MAX_VIEW_SIZE } from '../../editor/cameras.ts';
import { getViewCamera, moveViewCamera, setView, useView } from '../../editor/view.ts';
import type { Lens } from './lens.ts';

/** The wheel and the arrow keys have no end, so the camera counts as moving until it has been still this long. */
const DEBOUNCE_MS = 250;
const MIN_VIEW_HEIGHT = 1e-6;

/** Orbit, pan and zoom. The controls move `lens`, and each move is written to the camera that the viewport looks from. */
export function createOrbit(lens: Lens, element: HTMLElement): OrbitControls {
  const orbit = new OrbitControls(lens, element);
  orbit.mouseButtons.MIDDLE = MOUSE.ROTATE;
  orbit.zoomToCursor = true;
  orbit.keyPanSpeed = 20;
  orbit.keyRotateSpeed = 6;
  orbit.maxDistance = MAX_VIEW_SIZE;
  orbit.listenToKeyEvents(element);

  let held = false;
  let rest: ReturnType<typeof setTimeout> | undefined;
  const restSoon = (): void => {
    clearTimeout(rest);
    rest = setTimeout(() => held || setView({ navigating: false }), DEBOUNCE_MS);
  };
  orbit.addEventListener('start', () => {
    held = true;
    orbit.minDistance = getViewCamera().near;
  });
  orbit.addEventListener('end', () => {
    held = false;
    restSoon();
  });
  orbit.addEventListener('change', () => {
    // The controls zoom an orthographic lens, and dolly a perspective one.
    const height = MathUtils.clamp(getViewCamera().height / lens.zoom, MIN_VIEW_HEIGHT, MAX_VIEW_SIZE);
    moveViewCamera({ position: lens.position.toArray(), target: orbit.target.toArray(), height });
    if (!useView.getState().navigating) setView({ navigating: true });
    restSoon();
  });
  return orbit;
}
