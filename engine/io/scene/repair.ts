import { clamp, distance, type Vec3 } from '../../math/vectors.ts';
import { MAX_COORDINATE } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { attachmentParents } from '../../scene/pose.ts';
import type { Camera, Entity, Light, LightInput, Scene } from '../../scene/schema.ts';
import { allRules } from '../../shadows/rules/registry.ts';
import { hierarchyDepths } from '../content.ts';
import { quote, suggestion } from '../json/wording.ts';
import { LIMITS } from '../limits.ts';
import { forEachMaterial } from './references.ts';

/** A zero scale becomes this fraction of the longest axis, so that normals stay defined. */
const MIN_SCALE_RATIO = 1e-4;
/** The default camera's distance from its target along Z. Its height is half of this. */
const DEFAULT_CAMERA_DISTANCE = 10;

/**
 * Repairs, in place, values that are valid alone but inconsistent together. `typedLights` are the lights as the
 * file gave them, so that a conflict with a default gets no warning.
 */
export function repairScene(scene: Scene, typedLights: LightInput[], warnings: string[]): void {
  for (const list of ['lights', 'entities', 'shaders'] as const) renameDuplicates(scene[list], list, warnings);
  renameDuplicates(scene.animation.clips, 'animation.clips', warnings);
  repairCamera(scene.camera, 'camera', warnings);
  for (const [index, camera] of scene.cameras.entries()) repairCamera(camera, `cameras[${index}]`, warnings);
  for (const [index, light] of scene.lights.entries())
    repairLight(light, typedLights[index], `lights[${index}]`, warnings);
  for (const [index, entity] of scene.entities.entries()) {
    if (entity.scale.includes(0)) warnings.push(`entities[${index}].scale ${repairScale(entity)}.`);
  }
  repairParents(scene, warnings);
  repairAttachments(scene, warnings);

  const shaders = scene.shaders.map(({ id }) => id);
  const known = new Set(shaders);
  forEachMaterial(scene, ({ type, shader }, path) => {
    if (type !== 'custom' || (shader !== null && known.has(shader))) return;
    const hint = suggestion(shader ?? '', shaders.slice(0, 100));
    warnings.push(
      `${path()}.shader is ${quote(shader)}, which is none of the scene’s shaders, so it is drawn as Classic.${hint}`,
    );
  });
}

function renameDuplicates(items: { id: string }[], list: string, warnings: string[]): void {
  const taken = new Set(items.map(({ id }) => id));
  const lastSuffix = new Map<string, number>();
  items.forEach((item, index) => {
    const { id } = item;
    let suffix = lastSuffix.get(id);
    if (suffix !== undefined) {
      do item.id = `${id}-${++suffix}`;
      while (taken.has(item.id));
      taken.add(item.id);
      warnings.push(`${list}[${index}].id ${quote(id)} is already in use, so it is now ${quote(item.id)}.`);
    }
    lastSuffix.set(id, suffix ?? 1);
  });
}

function repairCamera(camera: Camera, path: string, warnings: string[]): void {
  if (camera.near >= camera.far) {
    const { near, far } = camera;
    Object.assign(camera, near > far ? { near: far, far: near } : { near: far / 1000 });
    warnings.push(
      `${path}.near (${near}) must be less than far (${far}), so they are now ${camera.near} and ${camera.far}.`,
    );
  }
  if (distance(camera.position, camera.target) < 1e-9) {
    camera.position = stepBack(camera);
    warnings.push(`${path}.position is the camera’s own target, so it has stepped back to ${quote(camera.position)}.`);
  }
}

/** Moves the camera rather than its target, which often lies inside an object or on the floor. */
function stepBack({ target: [x, y, z], near, far }: Camera): Vec3 {
  const step = clamp(DEFAULT_CAMERA_DISTANCE, near, Math.max(far / 2, near));
  const away = (from: number, by: number): number => (from + by > MAX_COORDINATE ? from - by : from + by);
  return [x, away(y, step / 2), away(z, step)];
}

function repairLight(light: Light, typed: LightInput, path: string, warnings: string[]): void {
  if (Math.hypot(...light.direction) < 1e-20) {
    light.direction = [0, -1, 0];
    warnings.push(`${path}.direction has no length, so the light now points down.`);
  }
  for (const rules of allRules().values())
    warnings.push(...(rules.lightWarnings?.(light) ?? []).map((warning) => `${path}.shadows.${warning}`));
  if (light.type === 'spot' && light.innerAngle > light.outerAngle) {
    if (typed.innerAngle !== undefined) {
      warnings.push(
        `${path}.innerAngle (${light.innerAngle}) is past outerAngle, so it is now ${light.outerAngle} too.`,
      );
    }
    light.innerAngle = light.outerAngle;
  }
}

/** Keeps what the entity looked like, and returns what was done. */
function repairScale(entity: Entity): string {
  const longest = Math.max(...entity.scale.map(Math.abs));
  if (longest === 0) {
    Object.assign(entity, { scale: [1, 1, 1], visible: false });
    return 'is zero, so the entity is now hidden instead, at a scale of 1';
  }
  const [x, y, z] = entity.scale.map((value) => value || longest * MIN_SCALE_RATIO);
  entity.scale = [x, y, z];
  return `is zero along an axis, so it is now ${quote(entity.scale)}`;
}

function repairAttachments(scene: Scene, warnings: string[]): void {
  if (attachmentParents(scene).length === 0) return;
  const ids = scene.entities.map(({ id }) => id);
  const known = new Set(ids);
  const repair = (item: Camera | Light, path: string, kind: string): void => {
    if (item.parent === null || known.has(item.parent)) return;
    const hint = suggestion(item.parent, ids.slice(0, 100));
    warnings.push(`${path}.parent ${quote(item.parent)} is no entity’s id, so the ${kind} now has no parent.${hint}`);
    item.parent = null;
  };
  repair(scene.camera, 'camera', 'camera');
  for (const [index, camera] of scene.cameras.entries()) repair(camera, `cameras[${index}]`, 'camera');
  for (const [index, light] of scene.lights.entries()) repair(light, `lights[${index}]`, 'light');
}

function repairParents({ entities }: Scene, warnings: string[]): void {
  if (entities.every(({ parent }) => parent === null)) return;
  // The graph takes as roots both the entities whose parent is missing and one of each loop.
  const graph = new SceneGraph({ entities, assets: {} });
  entities.forEach((entity, index) => {
    if (entity.parent === null || graph.parentOf(index) >= 0) return;
    const fault = graph.indexOf(entity.parent) < 0 ? 'is no entity’s id' : 'makes a loop of parents';
    warnings.push(`entities[${index}].parent ${quote(entity.parent)} ${fault}, so the entity now has no parent.`);
    entity.parent = null;
  });
  const depths = hierarchyDepths(graph);
  const tooDeep = [...depths].find(([, depth]) => depth > LIMITS.nesting);
  if (tooDeep) {
    warnings.push(
      `entities[${tooDeep[0]}] is past the limit of ${LIMITS.nesting} levels of nesting. It is kept, but a glTF export cuts its chain of parents.`,
    );
  }
}
