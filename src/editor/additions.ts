import { MathUtils, Vector3 } from 'three';
import {
  createEntity,
  createLight,
  displayName,
  type EntityInput,
  heightAtTarget,
  type LightType,
  type Primitive,
  type Vec3,
  withFittedBiases,
} from '../../engine/index.ts';
import { allCameras, cameraName } from './cameras.ts';
import { edit, getScene } from './document.ts';
import { claimId, nameClaimer } from './edits.ts';
import { select } from './selection.ts';
import { tidy } from './transform.ts';
import { getViewCamera } from './view.ts';

export type EntityKind = Primitive | 'group' | 'mirror' | 'particles';

/** "spot-light-2" reads "Spot light 2". */
export const titleOf = (id: string): string => id[0].toUpperCase() + id.slice(1).replaceAll('-', ' ');

/** New things appear where the camera looks, at a round size that suits the view, whatever the scene's units. */
function stage(): { size: number; at: (x: number, y: number, z: number) => Vec3 } {
  const centre = new Vector3(...getViewCamera().target);
  const viewHeight = heightAtTarget(getViewCamera());
  const size = MathUtils.clamp(Number((viewHeight / 10).toPrecision(1)), 1e-4, 1e6);
  return { size, at: (x, y, z) => tidy(new Vector3(x, y, z).multiplyScalar(size).add(centre)) };
}

function entityOfKind(kind: EntityKind): Omit<EntityInput, 'id'> {
  const { size, at } = stage();
  const cube = (side: number): Vec3 => [side * size, side * size, side * size];
  switch (kind) {
    case 'group':
      return { position: at(0, 0, 0) };
    case 'particles':
      return {
        position: at(0, 0, 0),
        particles: { speed: Math.min(3 * size, 1e6), gravity: 2 * size, size: 0.05 * size },
      };
    case 'mirror':
      return {
        mesh: 'plane',
        position: at(0, 1.5, 0),
        rotation: [90, 0, 0],
        scale: cube(3),
        material: { mirror: 0.9 },
      };
    case 'plane':
    case 'grid':
      return { mesh: kind, position: at(0, 0.05, 0), scale: cube(4) };
    default:
      return { mesh: kind, position: at(0, 0.5, 0), scale: cube(1) };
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
  const { size, at } = stage();
  const id = claimId(`${type}-light`, new Set(lights.map((light) => light.id)));
  // About two lux, after exposure, where the camera looks.
  const intensity = (type === 'directional' ? 2 : 25 * size ** 2) / settings.exposure;
  const light = createLight({
    id,
    name: nameClaimer(lights.map(displayName))(titleOf(`${type}-light`)),
    type,
    position: at(1, 3, 1),
    direction: [-1, -3, -1],
    intensity: Math.min(Number(intensity.toPrecision(2)), 1e18),
    range: 15 * size,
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
