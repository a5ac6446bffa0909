import { Matrix4 } from 'three';
import { sameItems } from '../cache/equality.ts';
import type { Basis, Mat4, Vec3 } from '../math/vectors.ts';
import { clamp, lookBasis, normalized, rolled, rollOf, transformPoint, transformVector } from '../math/vectors.ts';
import { cameraBasis } from './camera.ts';
import { MAX_COORDINATE } from './fields.ts';
import { SceneGraph } from './graph.ts';
import type { Camera, Entity, Light, Scene } from './schema.ts';

/** A light or camera in world space. Code that reads a place asks for this type, so a stored one cannot reach it. */
export type Posed<Item> = Item & { parent: null };

export interface PosedScene extends Scene {
  camera: Posed<Camera>;
  cameras: Posed<Camera>[];
  lights: Posed<Light>[];
}

type Hierarchy = Pick<Scene, 'entities'>;
type Attachment = Light | Camera;
type Transform<Item> = (item: Item, matrix: ArrayLike<number>) => Item;

const posedScenes = new WeakMap<Scene, PosedScene>();
const posedLists = new WeakMap<Attachment[], Attachment[]>();
const posedItems = new WeakMap<Attachment, { matrix: number[]; posed: Attachment }>();

/**
 * The scene with its lights and cameras in world space. Whatever draws, measures or exports reads this, and edits go to
 * the stored scene. It is the same object if nothing has a parent, and a light or camera that has not moved keeps its
 * identity. The cost depends on the number of ancestors, not of entities.
 */
export function poseScene(scene: Scene): PosedScene {
  const known = posedScenes.get(scene);
  if (known) return known;
  const parents = attachmentParents(scene);
  if (parents.length === 0) return scene as PosedScene;
  const graph = ancestorGraph(scene, parents);
  const posed = {
    ...scene,
    camera: poseItem(scene.camera, graph, transformCamera),
    cameras: poseList(scene.cameras, graph, transformCamera),
    lights: poseList(scene.lights, graph, transformLight),
  };
  posedScenes.set(scene, posed);
  return posed;
}

/** For a camera that the scene does not hold, such as a view camera. */
export function poseCamera(scene: Hierarchy, camera: Camera): Posed<Camera> {
  if (!camera.parent) return camera as Posed<Camera>;
  return poseItem(camera, ancestorGraph(scene, [camera.parent]), transformCamera);
}

/** The ids of the entities that lights and cameras have as parents. */
export function attachmentParents({ camera, cameras, lights }: Scene): string[] {
  const parents: string[] = [];
  for (const list of [[camera], cameras, lights]) for (const { parent } of list) if (parent) parents.push(parent);
  return parents;
}

/** The inverse of posing: the light as it is stored under `parent`, in the same place in the world. */
export function attachLight(scene: Hierarchy, light: Posed<Light>, parent: string | null): Light {
  return attach(scene, light, parent, transformLight);
}

export function attachCamera(scene: Hierarchy, camera: Posed<Camera>, parent: string | null): Camera {
  return attach(scene, camera, parent, transformCamera);
}

/** A parent that is missing, or scaled to nothing, cannot hold the item's place, so the item stays in world space. */
function attach<Item extends Attachment>(
  scene: Hierarchy,
  item: Item,
  parent: string | null,
  transform: Transform<Item>,
): Item {
  const matrix = parent && matrixOf(ancestorGraph(scene, [parent]), parent);
  if (!matrix) return item;
  const local = transform(item, new Matrix4().fromArray(matrix).invert().elements);
  return local.position.every((value) => Math.abs(value) <= MAX_COORDINATE) ? { ...local, parent } : item;
}

function poseList<Item extends Attachment>(
  items: Item[],
  graph: SceneGraph,
  transform: Transform<Item>,
): Posed<Item>[] {
  const posed = items.map((item) => poseItem(item, graph, transform));
  if (!sameItems(posed, posedLists.get(items))) posedLists.set(items, posed);
  return posedLists.get(items) as Posed<Item>[];
}

function poseItem<Item extends Attachment>(item: Item, graph: SceneGraph, transform: Transform<Item>): Posed<Item> {
  if (!item.parent) return item as Posed<Item>;
  const matrix = [...(matrixOf(graph, item.parent) ?? new Matrix4().elements)];
  if (!sameItems(matrix, posedItems.get(item)?.matrix))
    posedItems.set(item, { matrix, posed: { ...transform(item, matrix), parent: null } });
  return posedItems.get(item)?.posed as Posed<Item>;
}

/** A parent's scale moves and aims a light, but leaves its range and cone alone. */
function transformLight(light: Light, matrix: ArrayLike<number>): Light {
  const { cookieTransform } = light;
  const [direction] = rounded(normalized(transformVector(matrix, light.direction)));
  const rotation = carriedRoll(
    rolled(lookBasis(light.direction), cookieTransform.rotation),
    matrix,
    lookBasis(direction),
  );
  const [position] = rounded(transformPoint(matrix, light.position));
  return { ...light, position, direction, cookieTransform: { ...cookieTransform, rotation } };
}

/** A parent's scale leaves a camera's planes and height alone. */
function transformCamera(camera: Camera, matrix: ArrayLike<number>): Camera {
  const [position, target] = rounded(transformPoint(matrix, camera.position), transformPoint(matrix, camera.target));
  const level = { ...camera, position, target, roll: 0 };
  return { ...level, roll: carriedRoll(cameraBasis(camera), matrix, cameraBasis(level)) };
}

/** Keeps 13 digits of the largest component, so that what points straight down is not given a heading by rounding error. */
function rounded(...vectors: Vec3[]): Vec3[] {
  const decimals = clamp(13 - Math.ceil(Math.log10(Math.max(...vectors.flat().map(Math.abs)))), 0, 100);
  return vectors.map((vector) => vector.map((value) => Number(value.toFixed(decimals)) + 0) as Vec3);
}

/** The roll that gives `level` the up of `before`, once the matrix has been applied to it. */
function carriedRoll(before: Basis, matrix: ArrayLike<number>, level: Basis): number {
  // Rounded, so that a turn about the vertical leaves a roll of exactly zero.
  return Number(rollOf(level, transformVector(matrix, before.up)).toFixed(9)) + 0;
}

function matrixOf(graph: SceneGraph, id: string): Mat4 | null {
  const index = graph.indexOf(id);
  return index < 0 ? null : graph.worldMatrix(index);
}

/** Where each id was in the last list that had to be searched. A drag keeps the order, so it searches nothing. */
let indexHints = new Map<string, number>();

/** A graph of just these entities and their ancestors. */
function ancestorGraph({ entities }: Hierarchy, ids: string[]): SceneGraph {
  let searched = false;
  const hinted = (id: string): Entity | undefined => entities[indexHints.get(id) ?? -1];
  const found = new Map<string, Entity>();
  for (let id of ids as (string | null)[]) {
    while (id !== null && !found.has(id)) {
      if (hinted(id)?.id !== id && !searched) {
        indexHints = new Map(entities.map((entity, index) => [entity.id, index]));
        searched = true;
      }
      const entity = hinted(id);
      if (entity) found.set(id, entity);
      id = entity?.parent ?? null;
    }
  }
  return new SceneGraph({ entities: [...found.values()], assets: {} });
}
