import { listChoices, quote } from '../engine/io/json/wording.ts';
import { type Camera, createScene, InputError, type Scene } from '../engine/scene/index.ts';

/** The scene seen through another camera: one of its own, by name or by number from 0, or one given as JSON. */
export function withCamera(scene: Scene, wanted: string): Scene {
  const cameras = [scene.camera, ...scene.cameras];
  const named = cameras.findIndex(({ name }) => name === wanted);
  if (named < 0 && wanted.trimStart().startsWith('{')) return { ...scene, camera: parseCamera(scene, wanted) };
  const place = named < 0 && /^\d+$/.test(wanted) ? Number(wanted) : named;
  if (!cameras[place]) {
    const choices = listChoices(cameras.slice(0, 24).map(({ name }, index) => name || index));
    throw new InputError(`There is no camera ${quote(wanted)}. Give ${choices}, or a number below ${cameras.length}.`);
  }
  const [camera, ...others] = cameras.with(0, cameras[place]).with(place, cameras[0]);
  return { ...scene, camera, cameras: others };
}

/** It is in world space, and takes the fields that it leaves out from the active camera. */
function parseCamera({ camera }: Scene, text: string): Camera {
  try {
    const fields: Partial<Camera> = JSON.parse(text);
    const unknown = Object.keys(fields).find((key) => !(key in camera));
    if (unknown !== undefined) throw new InputError(`It has no field ${quote(unknown)}.`);
    if (!fields.position || !fields.target) throw new InputError('It needs a position and a target.');
    return createScene({ camera: { ...camera, roll: 0, ...fields, parent: null } }).camera;
  } catch (error) {
    throw new InputError(`--camera is not a camera in JSON. ${(error as Error).message}`);
  }
}
