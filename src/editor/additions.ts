import { MathUtils, Vector3 } from 'three';
import {
  createEntity,
  createLight,
  displayName,
  type EntityInput,
  fromMetres,
  type LightType,
  type Primitive,
  type Vec3,
  withFittedBiases,
} from '../../engine/index.ts';
import { allCameras, cameraName } from './cameras.ts';
import { edit, getScene } from './document.ts';
import { claimId, nameClaimer, titleOf } from './edits.ts';
import { findLanding, lampPosition, restingCentre } from './landing.ts';
import { select } from './selection.ts';
import { tidy } from './transform.ts';
import { levelSize } from './travel.ts';
import { getViewCamera } from './view.ts';

export type EntityKind = Primitive | 'group' | 'mirror' | 'particles';

/** In metres. However close the camera is to a wall, a new lamp reaches across a room. */
const ROOM_RANGE = 6;

function entityOfKind(kind: EntityKind): Omit<EntityInput, 'id'> {
  const landing = findLanding();
  const { size, back } = landing;
  /** In sizes, these are the half sides of the space that it needs. */
  const resting = (x: number, y: number, z: number): Vec3 =>
    tidy(restingCentre(landing, new Vector3(x, y, z).multiplyScalar(size)));
  const cube = (side: number): Vec3 => [side * size, side * size, side * size];
  switch (kind) {
    case 'group':
      return { position: resting(0, 0, 0) };
    case 'particles':
      return {
        position: resting(0.5, 0, 0.5),
        particles: { speed: Math.min(3 * size, 1e6), gravity: 2 * size, size: 0.05 * size },
      };
    case 'mirror': {
      // Upright, and turned by right angles to face the camera.
      const turn = Math.round(MathUtils.radToDeg(Math.atan2(back.x, back.z)) / 90) * 90;
      return {
        mesh: 'plane',
        position: turn % 180 === 0 ? resting(1.5, 1.5, 0.05) : resting(0.05, 1.5, 1.5),
        rotation: [90, 0, 0 - turn],
        scale: cube(3),
        material: { mirror: 0.9 },
      };
    }
    case 'plane':
    case 'grid':
      return { mesh: kind, position: resting(2, 0.05, 2), scale: cube(4) };
    default:
      return { mesh: kind, position: resting(0.5, 0.5, 0.5), scale: cube(1) };
  }
}

export function addEntity(kind: EntityKind): void {
  const { entities } = getScene();
  const id = claimId(kind, new Set(entities.map((entity) => entity.id)));
  const name = nameClaimer(entities.map(displayName))(titleOf(kind));
  const entity = createEntity({ id, name, ...entityOfKind(kind) });
  edit(`Add ${kind}`, (scene) => ({ ...scene, entities: [...scene.entities, entity] }));
  select({ kind: 'entity', id });
}

export function addLight(type: LightType): void {
  const { lights, settings } = getScene();
  const landing = findLanding();
  const position = lampPosition(landing);
  const aim = landing.point.clone().sub(position);
  const id = claimId(`${type}-light`, new Set(lights.map((light) => light.id)));
  // About two lux, after exposure, where the camera looks.
  const intensity = (type === 'directional' ? 2 : 2.3 * aim.lengthSq()) / settings.exposure;
  const light = createLight({
    id,
    name: nameClaimer(lights.map(displayName))(titleOf(`${type}-light`)),
    type,
    position: tidy(position),
    // A sun shines from above, whichever way the surface faces.
    direction: type === 'directional' ? [-1, -3, -1] : tidy(aim.normalize()),
    intensity: Math.min(Number(intensity.toPrecision(2)), 1e18),
    range: Math.max(15 * landing.size, Number(Math.min(fromMetres(ROOM_RANGE, settings), levelSize()).toPrecision(2))),
  });
  edit(`Add ${type} light`, (scene) => ({ ...scene, lights: [...scene.lights, withFittedBiases(light, scene)] }));
  select({ kind: 'light', id });
}

/** Keeps the present view as a camera to come back to. */
export function addCamera(): void {
  const place = getScene().cameras.length + 1;
  const { position, target, roll, projection, height } = getViewCamera();
  // "Camera" is what one with no name is called.
  const name = nameClaimer(['Camera', ...allCameras(getScene()).map(cameraName)])('Camera');
  const camera = { ...getScene().camera, parent: null, position, target, roll, projection, height, name };
  edit('Add camera', (scene) => ({ ...scene, cameras: [...scene.cameras, camera] }));
  select({ kind: 'camera', id: String(place) });
}
