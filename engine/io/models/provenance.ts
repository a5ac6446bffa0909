import type { ImportRecord } from '../../scene/imports.ts';
import type { Entity, Light, Scene } from '../../scene/schema.ts';

// Importing again is a three-way merge. A checksum of each group of fields stands in for the file as it was.

/** The fields that change together. Any other, such as a light's shadows, range or cookie, is the user's once imported. */
export const FIELD_GROUPS = {
  entity: [
    ['parent', 'position', 'rotation', 'scale'],
    ['mesh', 'skin', 'morphWeights'],
    ['material', 'extraMaterials'],
    ['visible', 'castShadows', 'receiveShadows'],
  ] satisfies (keyof Entity)[][],
  light: [
    ['parent', 'position', 'direction'],
    ['type', 'innerAngle', 'outerAngle'],
    ['color', 'intensity'],
    ['enabled'],
  ] satisfies (keyof Light)[][],
};

export type ItemKind = keyof typeof FIELD_GROUPS;

/** One entity or light of a file. */
export interface ImportedItem {
  /** Its id in the scene, which differs from the file's where that was taken. */
  id: string;
  /** By group of fields. */
  checksums: string[];
}

/** By kind, then by the id that the file alone gives. */
export type ImportedItems = Record<ItemKind, Map<string, ImportedItem>>;

/** A model as `openFiles` gives it. `added` is the sun and floor that are not the file's. */
export interface OpenedModel {
  name: string;
  scene: Scene;
  added: readonly string[];
}

export function ownContent({ scene, added }: OpenedModel): { entity: Entity[]; light: Light[] } {
  const isOwn = ({ id }: { id: string }): boolean => !added.includes(id);
  return { entity: scene.entities.filter(isOwn), light: scene.lights.filter(isOwn) };
}

/** 32-bit FNV-1a. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Many entities share one material. */
const known = new WeakMap<object, string>();

function valueText(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return value.map(valueText).join();
  const text = known.get(value) ?? checksum(JSON.stringify(value));
  known.set(value, text);
  return text;
}

export function checksumsOf(kind: ItemKind, item: Entity | Light): string[] {
  return FIELD_GROUPS[kind].map((fields) =>
    checksum(fields.map((field) => valueText(Reflect.get(item, field))).join(' ')),
  );
}

/** Text, because a list as long as the entities would slow every autosave. An import's ids hold no spaces. */
export function writeItems(items: ImportedItems): string {
  const lines = Object.entries(items).flatMap(([kind, byId]) =>
    [...byId].map(([own, { id, checksums }]) => `${kind[0]} ${own} ${id === own ? '=' : id} ${checksums.join(' ')}`),
  );
  return lines.join('\n');
}

export function readItems(text: string): ImportedItems {
  const items: ImportedItems = { entity: new Map(), light: new Map() };
  for (const line of text.split('\n')) {
    const [kind, own, id, ...checksums] = line.split(' ');
    if (id) items[kind === 'l' ? 'light' : 'entity'].set(own, { id: id === '=' ? own : id, checksums });
  }
  return items;
}

/** The record of a model that was opened as a scene of its own. */
export function recordOf(model: OpenedModel): ImportRecord {
  const content = ownContent(model);
  const itemsOf = (kind: ItemKind): Map<string, ImportedItem> =>
    new Map(content[kind].map((item) => [item.id, { id: item.id, checksums: checksumsOf(kind, item) }]));
  const items = writeItems({ entity: itemsOf('entity'), light: itemsOf('light') });
  return { file: model.name, root: null, model: model.scene.animation.clips[0]?.model ?? '', items };
}

/** The imports of which something is still in the scene. */
export function liveImports({ imports, entities, lights }: Scene): ImportRecord[] {
  const present = { entity: new Set(entities.map(({ id }) => id)), light: new Set(lights.map(({ id }) => id)) };
  return imports.filter(({ items }) => {
    const { entity, light } = readItems(items);
    return (
      [...entity.values()].some(({ id }) => present.entity.has(id)) ||
      [...light.values()].some(({ id }) => present.light.has(id))
    );
  });
}

/** Whether a model is a version of an earlier import. Many files are called scene.gltf, so half their ids must agree too. */
export function isVersionOf(record: ImportRecord, model: OpenedModel): boolean {
  const before = readItems(record.items).entity;
  const now = ownContent(model).entity;
  const shared = now.filter(({ id }) => before.has(id)).length;
  return record.file.toLowerCase() === model.name.toLowerCase() && 2 * shared >= Math.min(before.size, now.length);
}
