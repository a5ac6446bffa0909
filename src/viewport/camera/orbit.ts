import { MOUSE, type PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { getViewCamera, moveViewCamera, setView, useView } from '../../editor/view.ts';

/** The wheel and the arrow keys have no end, so the camera counts as moving until it has been still this long. */
const DEBOUNCE_MS = 250;

/** Orbit, pan and zoom. The controls move `lens`, and each move is written to the camera that the viewport looks from. */
export function createOrbit(lens: PerspectiveCamera, element: HTMLElement): OrbitControls {
  const orbit = new OrbitControls(lens, element);
  orbit.mouseButtons.MIDDLE = MOUSE.ROTATE;
  orbit.zoomToCursor = true;
  orbit.keyPanSpeed = 20;
  orbit.keyRotateSpeed = 6;
  orbit.maxDistance = 1e8;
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
    moveViewCamera({ position: lens.position.toArray(), target: orbit.target.toArray() });
    if (!useView.getState().navigating) setView({ navigating: true });
    restSoon();
  });
  return orbit;
}
