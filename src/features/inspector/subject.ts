import * as z from 'zod';
import {
  type Camera,
  DEFAULT_CAMERA,
  type Entity,
  heightAtTarget,
  type Light,
  poseCamera,
  type Scene,
  sceneSchema,
  valueAt,
  withSettings,
} from '../../../engine/index.ts';
import { allCameras, MAX_VIEW_SIZE, withCameras } from '../../editor/cameras.ts';
import { findEntity } from '../../editor/graph.ts';
import type { Selected } from '../../editor/selection.ts';

/** What the inspector edits: the scene's own settings, or one or more selected things of one kind. It shows the last. */
export interface Subject {
  kind: Selected['kind'] | 'scene';
  ids: string[];
}

export type Path = readonly (string | number)[];
export type Change = (old: unknown) => unknown;

/** The schema of each kind of subject. The scene's lists of things belong to the outliner. */
export const SCHEMAS = {
  scene: sceneSchema.pick({ name: true, notes: true, settings: true, fog: true, shaders: true }),
  camera: sceneSchema.shape.cameras.unwrap().element,
  light: sceneSchema.shape.lights.unwrap().element,
  entity: sceneSchema.shape.entities.unwrap().element,
};

export function subjectOf(items: readonly Selected[]): Subject {
  const kind = items.at(-1)?.kind ?? 'scene';
  return { kind, ids: items.filter((item) => item.kind === kind).map(({ id }) => id) };
}

export function shownItem(scene: Scene, { kind, ids }: Subject): Scene | Camera | Light | Entity | undefined {
  const id = ids[ids.length - 1];
  if (kind === 'scene') return scene;
  if (kind === 'camera') return allCameras(scene)[Number(id)];
  return kind === 'light' ? scene.lights.find((light) => light.id === id) : findEntity(scene, id);
}

/** The subject's items but the one shown. */
export function otherItems(scene: Scene, { kind, ids }: Subject): unknown[] {
  return ids.slice(0, -1).flatMap((id) => shownItem(scene, { kind, ids: [id] }) ?? []);
}

/** An edit that would make the scene invalid. The message continues a sentence that starts with the field's name. */
export class Refusal extends Error {}

/** Changes one field of every item of the subject that has it. Throws a `Refusal` in place of making an invalid scene. */
export function withField(scene: Scene, { kind, ids }: Subject, path: Path, change: Change): Scene {
  const chosen = new Set(ids);
  const checked = <Item>(item: Item): Item => {
    const changed = changeAt(item, path, change) as Item;
    return changed === item ? item : validated(scene, kind, changed, path);
  };
  const each = <Item>(items: Item[], idOf: (item: Item, index: number) => string): Item[] =>
    items.map((item, index) => (chosen.has(idOf(item, index)) ? checked(item) : item));

  if (kind === 'scene') return checked(scene);
  if (kind === 'light') return { ...scene, lights: each(scene.lights, ({ id }) => id) };
  if (kind === 'entity') return { ...scene, entities: each(scene.entities, ({ id }) => id) };
  const cameras = each(allCameras(scene), (_, place) => String(place));
  return withCameras(scene, cameras);
}

/** Leaves alone a value that lacks the path, such as an entity with fewer layers than the one shown. */
function changeAt(value: unknown, [key, ...rest]: Path, change: Change): unknown {
  if (key === undefined) return change(value);
  if (typeof value !== 'object' || value === null || !(key in value)) return value;
  const old = (value as Record<string, unknown>)[key];
  const next = changeAt(old, rest, change);
  if (next === old) return value;
  return Array.isArray(value) ? value.with(Number(key), next) : { ...value, [key]: next };
}

function validated<Item>(scene: Scene, kind: Subject['kind'], changed: Item, path: Path): Item {
  const item = followed(scene, changed, path) as Item;
  const issue = z.safeParse(SCHEMAS[kind], item).error?.issues.at(-1);
  const fault = issue ? describeIssue(issue) : contradiction(kind, item);
  if (fault) throw new Refusal(fault);
  return item;
}

/** Where one field bounds another, the other gives way. */
function followed(scene: Scene, item: unknown, path: Path): unknown {
  const field = path.at(-1);
  if (path[0] === 'settings') {
    // The edited setting itself does not give way: if it is out of range, it is refused.
    const constrained = withSettings(item as Scene, {});
    return valueAt(constrained, path.join('.')) === valueAt(item, path.join('.')) ? constrained : item;
  }
  if (field === 'projection') return withFittedHeight(scene, item as Camera);
  const light = item as Light;
  if (field === 'innerAngle') return { ...light, outerAngle: Math.max(light.innerAngle, light.outerAngle) };
  if (field === 'outerAngle' || (field === 'type' && 'innerAngle' in light)) {
    return { ...light, innerAngle: Math.min(light.innerAngle, light.outerAngle) };
  }
  return item;
}

/** A camera that turns orthographic keeps the size of what it looks at, unless it has been given a height. */
function withFittedHeight(scene: Scene, camera: Camera): Camera {
  if (camera.projection !== 'orthographic' || camera.height !== DEFAULT_CAMERA.height) return camera;
  const height = heightAtTarget({ ...poseCamera(scene, camera), projection: 'perspective' });
  return { ...camera, height: Math.min(Number(height.toPrecision(3)), MAX_VIEW_SIZE) };
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === 'too_big') return `must be at most ${issue.maximum.toLocaleString('en-GB')}`;
  if (issue.code === 'too_small') {
    return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum.toLocaleString('en-GB')}`;
  }
  if (issue.code === 'invalid_type') return issue.expected === 'int' ? 'must be a whole number' : 'must be a number';
  return issue.message;
}

/** Values that the schema allows one by one, and that make no sense together. */
function contradiction(kind: Subject['kind'], item: unknown): string | undefined {
  if (kind === 'light' && Math.hypot(...(item as Light).direction) < 1e-9) return 'must have some length';
  if (kind === 'entity' && (item as Entity).scale.includes(0)) return 'cannot be zero along an axis';
  if (kind !== 'camera') return undefined;
  const { position, target, near, far } = item as Camera;
  if (near >= far) return 'must keep the near plane before the far one';
  const gap = Math.hypot(...position.map((value, axis) => value - target[axis]));
  return gap < 1e-9 ? 'cannot put the camera on its own target' : undefined;
}
