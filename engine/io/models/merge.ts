import type { Vec3 } from '../../math/vectors.ts';
import { adoptEdit, type Rename, withClipsOf, withoutPose, withRenamedJoints } from '../../scene/animation/index.ts';
import { MAX_COORDINATE } from '../../scene/fields.ts';
import type { ImportRecord } from '../../scene/imports.ts';
import type { Material } from '../../scene/material.ts';
import { resolveMesh } from '../../scene/primitives.ts';
import { type Camera, createEntity, type Entity, type Light, type Scene } from '../../scene/schema.ts';
import { checkPosedVertices, countTriangles } from '../content.ts';
import { withFittedBiases } from '../import/bias.ts';
import { bounded, roundLength } from '../import/values.ts';
import { checkLimit } from '../limits.ts';
import { usedAssets } from '../scene/assets.ts';
import {
  checksumsOf,
  FIELD_GROUPS,
  type ImportedItems,
  type ItemKind,
  type OpenedModel,
  ownContent,
  readItems,
  writeItems,
} from './provenance.ts';

/** What brings a model's lengths to a scene's unit. */
export const unitScale = (scene: Scene, model: OpenedModel): number =>
  Number((model.scene.settings.metresPerUnit / scene.settings.metresPerUnit).toPrecision(7));

/**
 * Adds a model, with its lights, cameras and clips, in a new group at `position` that scales it to the scene's unit.
 * Throws an `InputError` if the scene would be past a limit.
 */
export function addModel(scene: Scene, model: OpenedModel, position: Vec3): { scene: Scene; root: string } {
  const name = model.scene.name || model.name;
  const root = idClaimer([...scene.entities.map(({ id }) => id), ...recordedIds(scene, 'entity')])(
    (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['model']).join('-'),
  );
  const scale = bounded(unitScale(scene, model), 1e-9, MAX_COORDINATE);
  const group = createEntity({ id: root, name, position, scale: [scale, scale, scale] });
  const record = { file: model.name, root, model: '', items: '' };
  const prepared = { ...scene, entities: [...scene.entities, group], imports: [...scene.imports, record] };
  return { scene: importAgain(prepared, model, record), root };
}

/**
 * Brings an earlier import up to date with a new version of its file. What the file has changed since is taken from it,
 * and everything else stays as the user has it, deletions included. Throws an `InputError` past a limit.
 */
export function importAgain(shown: Scene, model: OpenedModel, record: ImportRecord): Scene {
  const scene = withoutPose(shown);
  const content = ownContent(model);
  const before = readItems(record.items);
  const after = identify(scene, content, before);
  const rename: Rename = (id, kind) => after[kind].get(id)?.id ?? id;
  const root = scene.entities.find(({ id }) => id === record.root);
  const parentOf = (parent: string | null): string | null =>
    parent === null ? (root?.id ?? null) : rename(parent, 'entity');
  const scale = root ? Math.abs(root.scale[0]) : 1;

  const fromFile = content.entity.map((entity): [string, Entity] => [
    entity.id,
    { ...withRenamedJoints(entity, rename), id: rename(entity.id, 'entity'), parent: parentOf(entity.parent) },
  ]);
  const entities = mergeItems('entity', scene.entities, fromFile, before, after, keepShadowChoices);
  const present = new Set(entities.kept.map(({ id }) => id));
  const hasParent = ({ parent }: { parent: string | null }): boolean => parent === null || present.has(parent);

  const exposure = root ? model.scene.settings.exposure / scene.settings.exposure : 1;
  const lamps = content.light.map((light): [string, Light] => [
    light.id,
    { ...scaledLight(light, scale, exposure), id: rename(light.id, 'light'), parent: parentOf(light.parent) },
  ]);
  const oldLights = new Set(scene.lights.map(({ id }) => id));
  const lights = mergeItems('light', scene.lights, lamps, before, after).kept.filter(
    (light) => oldLights.has(light.id) || hasParent(light),
  );

  // Cameras have no ids. One that is there by name stays as it is.
  const named = new Set(record.items ? [scene.camera, ...scene.cameras].map(({ name }) => name) : []);
  const cameras = model.scene.cameras
    .filter(({ name }) => !named.has(name))
    .map((camera) => ({ ...scaledCamera(camera, scale), parent: parentOf(camera.parent) }))
    .filter(hasParent);

  const merged: Scene = {
    ...scene,
    entities: withNeededGroups(entities, [...lights, scene.camera, ...scene.cameras]),
    lights,
    cameras: [...scene.cameras, ...cameras],
    assets: { ...model.scene.assets, ...scene.assets },
    animation: {
      ...scene.animation,
      clips: scene.animation.clips.filter((clip) => !record.model || clip.model !== record.model),
    },
  };
  checkLimits(merged);
  const fitted = root
    ? lights.map((light) => (oldLights.has(light.id) ? light : withFittedBiases(light, merged)))
    : lights;
  const animated = withoutPose(withClipsOf({ ...merged, lights: fitted }, model.scene, rename));

  const added = animated.animation.clips.slice(merged.animation.clips.length);
  const active = scene.animation.clips.find((clip) => clip.active && record.model && clip.model === record.model)?.name;
  const chosen = added.some(({ name }) => name === active)
    ? added.map((clip) => ({ ...clip, active: clip.name === active }))
    : added;
  const updated = { ...record, file: model.name, model: added[0]?.model ?? '', items: writeItems(after) };
  const result: Scene = {
    ...animated,
    animation: { ...animated.animation, clips: [...merged.animation.clips, ...chosen] },
    imports: scene.imports.map((each) => (each === record ? updated : each)),
  };
  // An image that the user imported and has not used yet stays.
  const wasUsed = usedAssets(scene);
  const spare = Object.entries(scene.assets).filter(([reference]) => !wasUsed[reference]);
  return adoptEdit(shown, { ...result, assets: { ...Object.fromEntries(spare), ...usedAssets(result) } });
}

/** Returns a function that gives `wanted`, or else `wanted_2` and so on, and never the same id twice. */
function idClaimer(ids: Iterable<string>): (wanted: string) => string {
  const taken = new Set(ids);
  return (wanted) => {
    let id = wanted;
    for (let n = 2; taken.has(id); n++) id = `${wanted}_${n}`;
    taken.add(id);
    return id;
  };
}

/** Those of deleted things too, which a later import would take for its own. */
const recordedIds = ({ imports }: Scene, kind: ItemKind): string[] =>
  imports.flatMap(({ items }) => [...readItems(items)[kind].values()].map(({ id }) => id));

/** Gives each of the file's items the id that it had in the scene, or a free one. */
function identify(scene: Scene, content: ReturnType<typeof ownContent>, before: ImportedItems): ImportedItems {
  const itemsOf = (kind: ItemKind, existing: { id: string }[]): ImportedItems[ItemKind] => {
    const claim = idClaimer([...existing.map(({ id }) => id), ...recordedIds(scene, kind)]);
    return new Map(
      content[kind].map((item) => [
        item.id,
        { id: before[kind].get(item.id)?.id ?? claim(item.id), checksums: checksumsOf(kind, item) },
      ]),
    );
  };
  return { entity: itemsOf('entity', scene.entities), light: itemsOf('light', scene.lights) };
}

interface MergedItems<Item> {
  kept: Item[];
  /** Those that the file no longer has. */
  removed: Item[];
}

/** `incoming` pairs each of the file's ids with its item, as it would be in the scene. */
function mergeItems<Item extends { id: string }>(
  kind: ItemKind,
  current: Item[],
  incoming: [string, Item][],
  before: ImportedItems,
  after: ImportedItems,
  finish = (merged: Item, _old: Item): Item => merged,
): MergedItems<Item> {
  const ownIds = new Map([...before[kind]].map(([own, { id }]) => [id, own]));
  const fresh = new Map(incoming);
  const removed: Item[] = [];
  const kept = current.flatMap((item) => {
    const own = ownIds.get(item.id);
    if (own === undefined) return [item];
    const next = fresh.get(own);
    if (!next) {
      removed.push(item);
      return [];
    }
    const [was, now] = [before, after].map((items) => items[kind].get(own)?.checksums ?? []);
    const changed = (FIELD_GROUPS[kind] as string[][]).filter((_, group) => was[group] !== now[group]).flat();
    const fields = Object.fromEntries(changed.map((field) => [field, Reflect.get(next, field)]));
    return [changed.length > 0 ? finish({ ...item, ...fields }, item) : item];
  });
  return { kept: [...kept, ...incoming.flatMap(([own, item]) => (before[kind].has(own) ? [] : item))], removed };
}

/** No model format has a side that casts, or a custom shader, so a changed material keeps the user's. */
function keepShadowChoices(merged: Entity, old: Entity): Entity {
  const tuned = (material: Material, was: Material | undefined): Material => {
    if (!was || was === material || (was.shadowSide === null && was.type !== 'custom')) return material;
    return {
      ...material,
      shadowSide: was.shadowSide,
      ...(was.type === 'custom' && { type: was.type, shader: was.shader }),
    };
  };
  const extraMaterials = merged.extraMaterials.map((material, part) => tuned(material, old.extraMaterials[part]));
  return { ...merged, material: tuned(merged.material, old.material), extraMaterials };
}

/** A removed entity stays as a bare group while something hangs from it. What hangs from one that the user deleted goes. */
function withNeededGroups({ kept, removed }: MergedItems<Entity>, attached: { parent: string | null }[]): Entity[] {
  const gone = new Map(removed.map((entity) => [entity.id, entity]));
  const needed = new Set([...kept, ...attached].flatMap(({ parent }) => gone.get(parent ?? '') ?? []));
  for (const { parent } of needed) if (parent !== null && gone.has(parent)) needed.add(gone.get(parent) as Entity);
  let entities = [
    ...kept,
    ...[...needed].map((entity): Entity => ({ ...entity, mesh: null, skin: null, morphWeights: [] })),
  ];
  for (let count = -1; count !== entities.length; ) {
    const ids = new Set(entities.map(({ id }) => id));
    count = entities.length;
    entities = entities.filter(({ parent }) => parent === null || ids.has(parent));
  }
  return entities;
}

/** A parent's scale moves a light, but changes neither its range nor its falloff. */
function scaledLight(light: Light, scale: number, exposure: number): Light {
  if (scale === 1 && exposure === 1) return light;
  const intensity = light.intensity * exposure * (light.type === 'directional' ? 1 : scale ** 2);
  return {
    ...light,
    range: roundLength(light.range * scale),
    intensity: bounded(Number(intensity.toPrecision(6)), 0, 1e18),
  };
}

function scaledCamera(camera: Camera, scale: number): Camera {
  const [near, far, height] = [camera.near, camera.far, camera.height].map((length) => roundLength(length * scale));
  return scale === 1 ? camera : { ...camera, near, far, height };
}

function checkLimits(scene: Scene): void {
  checkLimit('entities', scene.entities.length, 'The scene');
  checkLimit('lights', scene.lights.length, 'The scene');
  checkPosedVertices(scene, 'The scene');
  const meshes = scene.entities.map(({ mesh }) => resolveMesh(mesh, scene.assets));
  countTriangles(meshes);
  checkLimit('triangles', countTriangles([...new Set(meshes)]), 'The scene');
}
