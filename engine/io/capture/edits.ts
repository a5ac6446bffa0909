import { Euler, Quaternion } from 'three';
import type { Transform, Write } from '../../../link/protocol.ts';
import { RADIANS } from '../../math/vectors.ts';
import { type Change, diffScenes } from '../../scene/patch.ts';
import { poseScene } from '../../scene/pose.ts';
import type { Entity, Scene } from '../../scene/schema.ts';
import type { PageMirror, PageObject } from './mirror.ts';

/** One changed field of a scene. Its path holds the ids of list items, such as `lights`, `sun`, `shadows`, `enabled`. */
export interface FieldEdit {
  path: string[];
  before: unknown;
  after: unknown;
}

const PLACEMENT = ['position', 'rotation', 'scale'];
/** These mean nothing to a page. Nor does the editor's point of view. */
const NOT_FOR_PAGES = ['name', 'notes', 'assets', 'cameras', 'animation'];
const VIEWPOINT = ['position', 'target', 'roll', 'height'];

function flatten(change: Change, path: string[]): FieldEdit[] {
  if (change.kind === 'value') return [{ path, before: change.before, after: change.after }];
  const inside = [...change.parts].flatMap(([key, part]) => flatten(part, [...path, key]));
  if (change.kind !== 'list') return inside;
  const whole = (places: typeof change.left, added: boolean): FieldEdit[] =>
    places.flatMap(({ id, item }) => (item ? [{ path: [...path, id], before: !added, after: added }] : []));
  return [...inside, ...whole(change.left, false), ...whole(change.taken, true)];
}

/** Every field that differs, with lights in world space. A light or entity that is added or removed is one edit, to true or false. */
export function editsBetween(before: Scene, after: Scene): FieldEdit[] {
  const patch = diffScenes(poseScene(before), poseScene(after));
  return (patch ? flatten(patch, []) : []).filter(
    ({ path: [root, field] }) => !NOT_FOR_PAGES.includes(root) && !(root === 'camera' && VIEWPOINT.includes(field)),
  );
}

const isKeyed = (list: unknown): list is { id: string }[] => Array.isArray(list) && list[0]?.id !== undefined;

/** Undefined if the scene has no such field. */
export function fieldAt(scene: Scene, path: string[]): unknown {
  return path.reduce<unknown>(
    (owner, key) =>
      isKeyed(owner) ? owner.find(({ id }) => id === key) : (owner as Record<string, unknown> | undefined)?.[key],
    scene,
  );
}

/** Leaves the scene as it is if it has no such field. */
export function withFieldAt<Owner>(owner: Owner, [key, ...rest]: string[], value: unknown): Owner {
  if (key === undefined) return value as Owner;
  if (isKeyed(owner)) return owner.map((item) => (item.id === key ? withFieldAt(item, rest, value) : item)) as Owner;
  const inner = (owner as Record<string, unknown> | null)?.[key];
  if (inner === undefined) return owner;
  const changed = withFieldAt(inner, rest, value);
  return (Array.isArray(owner) ? owner.with(Number(key), changed) : { ...owner, [key]: changed }) as Owner;
}

function transformOf({ position, rotation: degrees, scale }: Entity): Transform {
  const [x, y, z] = degrees.map((angle) => angle * RADIANS);
  return {
    position,
    scale,
    rotation: [x, y, z],
    quaternion: new Quaternion().setFromEuler(new Euler(x, y, z)).toArray(),
  };
}

/** The write that makes an edit in the page, and the object that its code names; or null if the page has no such object. */
export function writeOf(
  mirror: PageMirror,
  edited: Scene,
  { path, after: value }: FieldEdit,
): { write: Write; object?: PageObject } | null {
  const [root, id, field, ...rest] = path;
  const property = (from: number): string => path.slice(from).join('.');
  if (root === 'settings' || root === 'camera')
    return { write: { target: root, handle: 0, property: property(1), value } };
  if (root === 'page') {
    const fault = edited.page?.faults.find((each) => each.id === field);
    if (!fault || rest[0] !== 'cured') return null;
    const object =
      fault.subject === null
        ? undefined
        : fault.code === 'unlit-material'
          ? mirror.nodeObject(fault.subject)
          : mirror.lightObject(fault.subject);
    return fault.subject !== null && !object
      ? null
      : { write: { target: 'fault', handle: object?.handle ?? 0, property: fault.code, value }, object };
  }
  const light = root === 'lights' && field && mirror.lightObject(id);
  if (light) return { write: { target: 'light', handle: light.handle, property: property(2), value }, object: light };
  const node = root === 'entities' && field && mirror.nodeObject(id);
  if (!node) return null;
  const { handle, owner: object } = node;
  if (field === 'material')
    return { write: { target: 'material', handle, part: 0, property: property(3), value }, object };
  if (field === 'extraMaterials')
    return { write: { target: 'material', handle, part: Number(rest[0]) + 1, property: property(4), value }, object };
  if (!PLACEMENT.includes(field)) return { write: { target: 'node', handle, property: property(2), value }, object };
  const [entity, inPage] = [edited, mirror.scene].map((scene) => fieldAt(scene, [root, id]) as Entity);
  // A transform under another parent would put it elsewhere in the page.
  return entity.parent === inPage.parent
    ? { write: { target: 'node', handle, property: 'transform', value: transformOf(entity) }, object }
    : null;
}
