import { Ray, Vector3 } from 'three';
import { EYE_HEIGHT, fromMetres, type Scene } from '../../engine/index.ts';
import { type Hit, pickEntity } from './picking.ts';

// A walker is a few rays, not a physics body. Its measures are in metres.
const HIGHEST_STEP = 0.5;
const RADIUS = 0.25;
/** The cosine of the steepest slope that can be stood on, about 50°. */
const STEEPEST = 0.64;
/** More surfaces than this on one vertical line are foliage or clutter. */
const MAX_LAYERS = 64;

const [UP, DOWN] = [new Vector3(0, 1, 0), new Vector3(0, -1, 0)];
const above = (point: Vector3, height: number): Vector3 => point.clone().addScaledVector(UP, height);

export const eyeHeight = (scene: Scene): number => fromMetres(EYE_HEIGHT, scene.settings);

/** A place to stand. */
export interface Storey {
  eye: Vector3;
  /** It has a ceiling that faces it. */
  indoors: boolean;
}

/** Every place with headroom on the vertical line through `point`, from its height downward. */
export function storeysBelow(scene: Scene, point: Vector3): Storey[] {
  const gap = fromMetres(0.02, scene.settings);
  const storeys: Storey[] = [];
  const ray = new Ray(point.clone(), DOWN);
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const floor = pickEntity(scene, ray);
    if (!floor) break;
    ray.origin.copy(above(floor.point, -gap));
    const upward = new Ray(above(floor.point, gap), UP);
    const lowest = pickEntity(scene, upward, { solid: true });
    if (floor.normal.y < STEEPEST || (lowest && lowest.distance < eyeHeight(scene))) continue;
    // Inside a solid, the first face overhead is a back face, which the picture does not show.
    const indoors = !!lowest && (pickEntity(scene, upward)?.distance ?? Infinity) <= lowest.distance + gap;
    storeys.push({ eye: above(floor.point, eyeHeight(scene)), indoors });
  }
  return storeys;
}

/** Where to stand for a point of a surface: at it if it is a floor, and otherwise on the floor a little in front of it. */
export function storeysAt(scene: Scene, { point, normal }: Hit): Storey[] {
  const away = normal.y >= STEEPEST ? above(point, fromMetres(0.05, scene.settings)) : undefined;
  return storeysBelow(scene, away ?? point.clone().addScaledVector(normal, fromMetres(1, scene.settings)));
}

/** Moves a walker's eye by a level `stride`. It slides along walls, follows stairs, and stops where there is no floor. */
export function walk(scene: Scene, eye: Vector3, stride: Vector3): Vector3 {
  const steps = Math.ceil(stride.length() / fromMetres(RADIUS / 2, scene.settings));
  const step = stride.clone().divideScalar(steps);
  let at = eye;
  for (let taken = 0; taken < steps; taken++) at = takeStep(scene, at, step);
  return at;
}

function takeStep(scene: Scene, eye: Vector3, wanted: Vector3): Vector3 {
  const knee = above(eye, fromMetres(HIGHEST_STEP, scene.settings) - eyeHeight(scene));
  const wallAlong = (step: Vector3): Hit | undefined => {
    const [radius, ahead] = [fromMetres(RADIUS, scene.settings), step.clone().normalize()];
    // A wall that is met at a slant is close long before the ray is short.
    const blocks = ({ normal, distance }: Hit): boolean =>
      normal.y < STEEPEST && (distance - step.length()) * -normal.dot(ahead) < radius;
    return [knee, eye]
      .map((from) => pickEntity(scene, new Ray(from, ahead), { far: step.length() + 3 * radius, solid: true }))
      .find((hit): hit is Hit => !!hit && blocks(hit));
  };
  const wall = wallAlong(wanted);
  const step = wall ? wanted.clone().projectOnPlane(wall.normal.setY(0)) : wanted;
  if (wall && (step.lengthSq() === 0 || wallAlong(step))) return eye;
  // A second ray further on carries the walker over a crack between two floors.
  const floor = [1, 2].reduce<Hit | null>(
    (found, ahead) => found ?? pickEntity(scene, new Ray(knee.clone().addScaledVector(step, ahead), DOWN)),
    null,
  );
  if (!floor) return eye;
  return eye
    .clone()
    .add(step)
    .setY(floor.point.y + eyeHeight(scene));
}

/** How far one can see, level, in `count` directions from an eye. Where nothing is met, it is Infinity. */
export function lookAround(scene: Scene, eye: Vector3, count: number): { heading: Vector3; distance: number }[] {
  return Array.from({ length: count }, (_, turn) => {
    const heading = new Vector3().setFromCylindricalCoords(1, (2 * Math.PI * turn) / count, 0);
    return { heading, distance: pickEntity(scene, new Ray(eye, heading), { solid: true })?.distance ?? Infinity };
  });
}
