import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import {
  attachCamera,
  attachLight,
  boundsCentre,
  type Camera,
  cameraFrustum,
  type Entity,
  isEmptyBounds,
  type Light,
  MAX_COORDINATE,
  type Posed,
  poseCamera,
  poseScene,
  rollOf,
  type Scene,
  type Vec3,
} from '../../engine/index.ts';
import { sceneGraph } from './graph.ts';
import { idsOf, type Selected } from './selection.ts';
import { useView } from './view.ts';

const MIN_SCALE = 1e-9;

/** Where a gizmo stands, in world space. */
export interface Pivot {
  position: Vector3;
  orientation: Quaternion;
}

/** A change since a gesture began: a move and a turn in world space, and a stretch along the pivot's axes. */
export interface Motion {
  move?: Vector3;
  turn?: Quaternion;
  stretch?: Vector3;
}

/** Rounds to six decimals, which removes the floating-point error of matrix arithmetic. */
export function tidy({ x, y, z }: { x: number; y: number; z: number }): Vec3 {
  return [x, y, z].map(
    (value) => Math.round(MathUtils.clamp(value, -MAX_COORDINATE, MAX_COORDINATE) * 1e6) / 1e6 + 0,
  ) as Vec3;
}

function tidyScale(scale: Vector3): Vec3 {
  return scale.toArray().map((value) => {
    const size = MathUtils.clamp(Number(Math.abs(value).toPrecision(7)) || 0, MIN_SCALE, MAX_COORDINATE);
    return value < 0 ? -size : size;
  }) as Vec3;
}

function toQuaternion(degrees: Vec3): Quaternion {
  return new Quaternion().setFromEuler(new Euler(...(degrees.map(MathUtils.degToRad) as Vec3)));
}

function toDegrees(rotation: Quaternion): Vec3 {
  const euler = new Euler().setFromQuaternion(rotation.normalize());
  return tidy(new Vector3().setFromEuler(euler).multiplyScalar(MathUtils.RAD2DEG));
}

/** The identity for an index of -1, which is the top of the hierarchy. */
export function worldMatrix(scene: Scene, index: number): Matrix4 {
  return index < 0 ? new Matrix4() : new Matrix4().fromArray(sceneGraph(scene).worldMatrix(index));
}

type Transform = Pick<Entity, 'position' | 'rotation' | 'scale'>;

/** How far an axis may stray, as a share of its length, and still count as the same shape. */
const MAX_AXIS_ERROR = 1e-3;

/** The position, rotation and scale that give `world` under a parent. Undefined if none do, because it takes a shear. */
export function localTransform(world: Matrix4, worldFromParent: Matrix4): Transform | undefined {
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  worldFromParent.clone().invert().multiply(world).decompose(position, rotation, scale);
  const local = { position: tidy(position), rotation: toDegrees(rotation), scale: tidyScale(scale) };
  // A large parent magnifies the rounding of a position.
  if (worldFromParent.getMaxScaleOnAxis() > 100)
    local.position = position.clampScalar(-MAX_COORDINATE, MAX_COORDINATE).toArray();

  const reached = new Matrix4()
    .compose(new Vector3(...local.position), toQuaternion(local.rotation), new Vector3(...local.scale))
    .premultiply(worldFromParent);
  const keepsShape = [0, 1, 2].every((axis) => {
    const [wanted, got] = [world, reached].map((matrix) => new Vector3().setFromMatrixColumn(matrix, axis));
    return got.distanceTo(wanted) <= MAX_AXIS_ERROR * wanted.length();
  });
  return keepsShape ? local : undefined;
}

/** The indices of the selected entities that do not already move with a selected ancestor. */
export function selectedRoots(scene: Scene, items: readonly Selected[]): readonly number[] {
  const graph = sceneGraph(scene);
  const indices = idsOf(items, 'entity').map((id) => graph.indexOf(id));
  return graph.topmost(indices.filter((index) => index >= 0));
}

export function selectedLights(scene: Scene, items: readonly Selected[]): Light[] {
  const ids = new Set(idsOf(items, 'light'));
  return scene.lights.filter(({ id }) => ids.has(id));
}

/** Tests whether a light or camera has one of these entities above it. */
export function carriedBy(scene: Scene, roots: readonly number[]): (item: Light | Camera) => boolean {
  const graph = sceneGraph(scene);
  const carriers = new Set(roots);
  return ({ parent }) => {
    let up = parent === null ? -1 : graph.indexOf(parent);
    while (up >= 0 && !carriers.has(up)) up = graph.parentOf(up);
    return up >= 0;
  };
}

/** The selected lights and cameras that a gesture moves, in world space. The camera that is looked through has no handles. */
function movedAttachments(
  scene: Scene,
  items: readonly Selected[],
  roots: readonly number[],
): { lights: Posed<Light>[]; cameras: Map<number, Posed<Camera>> } {
  const isCarried = carriedBy(scene, roots);
  const ids = new Set(idsOf(items, 'light'));
  const lights = poseScene(scene).lights.filter(({ id }, i) => ids.has(id) && !isCarried(scene.lights[i]));
  const cameras = new Map<number, Posed<Camera>>();
  for (const place of idsOf(items, 'camera').map(Number)) {
    const camera = place > 0 ? scene.cameras.at(place - 1) : useView.getState().viewCamera && scene.camera;
    if (camera && !isCarried(camera)) cameras.set(place, poseCamera(scene, camera));
  }
  return { lights, cameras };
}

/** The middle of the selection, turned like its last entity, light or camera. Null if nothing in it can be moved. */
export function selectionPivot(scene: Scene, items: readonly Selected[]): Pivot | null {
  const roots = selectedRoots(scene, items);
  const { lights, cameras } = movedAttachments(scene, items, roots);
  const points = [
    ...roots.map((index) => entityPivot(scene, index)),
    ...[...lights, ...cameras.values()].map(({ position }) => new Vector3(...position)),
  ];
  if (points.length === 0) return null;
  const orientation = new Quaternion();
  if (roots.length > 0)
    worldMatrix(scene, roots[roots.length - 1]).decompose(new Vector3(), orientation, new Vector3());
  else if (lights.length > 0) orientation.copy(lightOrientation(lights[lights.length - 1]));
  else orientation.copy(cameraOrientation([...cameras.values()][cameras.size - 1]));
  const position = points.reduce((sum, point) => sum.add(point)).divideScalar(points.length);
  return { position, orientation: orientation.normalize() };
}

/** Turns -Y to the way that the light travels. */
export function lightOrientation({ direction }: Light): Quaternion {
  return new Quaternion().setFromUnitVectors(new Vector3(0, -1, 0), new Vector3(...direction).normalize());
}

/** Turns -Z to the line of sight, and +Y to the top of the picture. */
function cameraOrientation(camera: Posed<Camera>): Quaternion {
  const { forward, up } = cameraFrustum(camera, 1);
  const axes = new Matrix4().lookAt(new Vector3(), new Vector3(...forward), new Vector3(...up));
  return new Quaternion().setFromRotationMatrix(axes);
}

/** The entity's origin, unless that is far from its meshes, as it is in models whose transforms are baked in. */
function entityPivot(scene: Scene, index: number): Vector3 {
  const origin = new Vector3().setFromMatrixPosition(worldMatrix(scene, index));
  const bounds = sceneGraph(scene).meshBounds([index]);
  if (isEmptyBounds(bounds)) return origin;
  const centre = new Vector3(...boundsCentre(bounds));
  return origin.distanceTo(centre) <= centre.distanceTo(new Vector3(...bounds.max)) * 1.1 ? origin : centre;
}

/**
 * Notes where the selection is, and returns the function that places it, in a later scene, by a motion about `pivot`.
 * Only the fields that the motion changes are written.
 */
export function selectionMover(
  start: Scene,
  items: readonly Selected[],
  pivot: Pivot,
): (scene: Scene, motion: Motion) => Scene {
  const roots = selectedRoots(start, items);
  const { lights: movedLights, cameras } = movedAttachments(start, items, roots);
  const lights = new Map(movedLights.map((light) => [light.id, light]));
  const entities = roots.map((index) => ({
    entity: start.entities[index],
    worldFromParent: worldMatrix(start, sceneGraph(start).parentOf(index)),
  }));

  function carry(point: Vector3, { move, turn, stretch }: Motion): Vector3 {
    point.sub(pivot.position);
    if (stretch) {
      point.applyQuaternion(pivot.orientation.clone().invert()).multiply(stretch).applyQuaternion(pivot.orientation);
    }
    if (turn) point.applyQuaternion(turn);
    return point.add(pivot.position).add(move ?? new Vector3());
  }

  function placeEntity({ entity, worldFromParent }: (typeof entities)[number], motion: Motion): Partial<Entity> {
    const world = carry(new Vector3(...entity.position).applyMatrix4(worldFromParent), motion);
    const placed: Partial<Entity> = { position: tidy(world.applyMatrix4(worldFromParent.clone().invert())) };
    if (motion.stretch) placed.scale = tidyScale(new Vector3(...entity.scale).multiply(motion.stretch));
    if (motion.turn) {
      // By matrices, because a mirrored parent has no quaternion.
      const axes = new Matrix4().extractRotation(worldFromParent);
      const turn = axes.clone().invert().multiply(new Matrix4().makeRotationFromQuaternion(motion.turn)).multiply(axes);
      placed.rotation = toDegrees(new Quaternion().setFromRotationMatrix(turn).multiply(toQuaternion(entity.rotation)));
    }
    return placed;
  }

  function placeLight(light: Light, motion: Motion): Light {
    const from = lights.get(light.id);
    if (!from) return light;
    const aim = new Vector3(...from.direction).normalize().applyQuaternion(motion.turn ?? new Quaternion());
    const world = {
      ...from,
      position: carry(new Vector3(...from.position), motion).toArray(),
      direction: aim.toArray(),
    };
    const local = attachLight(start, world, light.parent);
    const [position, direction] = [local.position, local.direction].map((values) => tidy(new Vector3(...values)));
    return { ...light, parent: local.parent, position, direction: motion.turn ? direction : light.direction };
  }

  function placeCamera(camera: Camera, place: number, motion: Motion): Camera {
    const from = cameras.get(place);
    if (!from) return camera;
    const turned = (vector: Vector3): Vector3 => vector.applyQuaternion(motion.turn ?? new Quaternion());
    const eye = carry(new Vector3(...from.position), motion);
    const sight = turned(new Vector3(...from.target).sub(new Vector3(...from.position)));
    const level = { ...from, position: tidy(eye), target: tidy(sight.add(eye)), roll: 0 };
    const up = turned(new Vector3(...cameraFrustum(from, 1).up)).toArray();
    const world = { ...level, roll: Number(rollOf(cameraFrustum(level, 1), up).toFixed(3)) + 0 };
    const { parent, position, target, roll } = attachCamera(start, world, camera.parent);
    return { ...camera, parent, position, target, roll };
  }

  return (scene, motion) => {
    const moved = { ...scene };
    if (lights.size > 0) moved.lights = scene.lights.map((light) => placeLight(light, motion));
    if (cameras.has(0)) moved.camera = placeCamera(scene.camera, 0, motion);
    if (cameras.size > 0) moved.cameras = scene.cameras.map((camera, i) => placeCamera(camera, i + 1, motion));
    if (entities.length > 0) moved.entities = scene.entities.slice();
    for (const item of entities) {
      const index = sceneGraph(scene).indexOf(item.entity.id);
      if (index >= 0) moved.entities[index] = { ...scene.entities[index], ...placeEntity(item, motion) };
    }
    return moved;
  };
}
