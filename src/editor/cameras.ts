import { Box3, MathUtils, Sphere, Vector3 } from 'three';
import { type Camera, isEmptyBounds, poseScene, type Scene } from '../../engine/index.ts';
import { edit, getScene } from './document.ts';
import { sceneGraph } from './graph.ts';
import { notify } from './notices.ts';
import { getSelection, select } from './selection.ts';
import { selectedLights, selectedRoots, tidy, worldMatrix } from './transform.ts';
import { getViewCamera, moveViewCamera, setView, type Travel, useView } from './view.ts';

/** In metres: the furthest that navigating goes from the target, and the tallest orthographic view. */
export const MAX_VIEW_SIZE = 1e8;
const FRAME_MARGIN = 1.15;

/** The active camera, then the others. */
export const allCameras = ({ camera, cameras }: Pick<Scene, 'camera' | 'cameras'>): Camera[] => [camera, ...cameras];

export function withCameras(scene: Scene, [camera, ...cameras]: Camera[]): Scene {
  return { ...scene, camera, cameras };
}

export const cameraName = ({ name }: Camera): string => name || 'Camera';

/** Swaps a camera with the active one. */
export function activateCamera(place: number): void {
  if (place === 0) return;
  edit('Switch camera', (scene) => {
    const cameras = allCameras(scene);
    return withCameras(scene, cameras.with(0, cameras[place]).with(place, cameras[0]));
  });
  select({ kind: 'camera', id: '0' });
}

/** Fills the view with the selection, or with the whole scene, from the side that it is seen from now. */
export function frameSelection(): void {
  if (useView.getState().lookThrough) {
    const run = (): void => {
      setView({ lookThrough: undefined });
      frameSelection();
    };
    notify({
      tone: 'info',
      title: 'A light’s view cannot be framed',
      detail: 'Framing moves the camera, and you are looking through a light.',
      action: { label: 'Frame with the camera', run },
    });
    return;
  }
  const scene = getScene();
  const roots = selectedRoots(scene, getSelection());
  const lights = selectedLights(poseScene(scene), getSelection());
  const bounds = sceneGraph(scene).meshBounds(roots.length + lights.length > 0 ? roots : undefined);
  const box = new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
  if (isEmptyBounds(bounds)) {
    for (const index of roots) box.expandByPoint(new Vector3().setFromMatrixPosition(worldMatrix(scene, index)));
  }
  for (const { position } of lights) box.expandByPoint(new Vector3(...position));
  if (box.isEmpty()) return;

  const camera = getViewCamera();
  const { center, radius } = box.getBoundingSphere(new Sphere());
  const back = new Vector3(...camera.position).sub(new Vector3(...camera.target));
  const orthographic = camera.projection === 'orthographic';
  // Distance does not size an orthographic view, which only has to stand clear of what it shows.
  const wanted = orthographic ? radius * 2 : (radius * FRAME_MARGIN) / Math.sin(MathUtils.degToRad(camera.fov) / 2);
  const fitted = Math.max(wanted, radius + camera.near * 2, orthographic ? back.length() : 0);
  const height = orthographic && radius > 0 ? Math.min(2 * radius * FRAME_MARGIN, MAX_VIEW_SIZE) : camera.height;
  // A point has no size to fit, so it is only centred.
  if (radius > 0) back.setLength(Math.min(fitted, camera.far * 0.8));
  moveViewCamera({ position: tidy(back.add(center)), target: tidy(center), height });
}

/** Flying and walking cast rays, whose code the first picture does not need. */
export async function toggleTravel(travel: Exclude<Travel, 'orbit'>): Promise<void> {
  (await import('./travel.ts')).switchTravel(travel);
}
