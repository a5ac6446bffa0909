import { displayName, type Entity, type Scene } from '../../../engine/index.ts';
import { allCameras, cameraName } from '../../editor/cameras.ts';
import { findEntity, sceneGraph } from '../../editor/graph.ts';
import { isGated } from '../../editor/rules.ts';
import type { Selected } from '../../editor/selection.ts';
import type { SCENE_ICONS } from '../../ui/sceneIcons.ts';

export interface Row {
  key: string;
  label: string;
  depth: number;
  /** Null for the scene's own row and for headings. */
  item: Selected | null;
  symbol?: keyof typeof SCENE_ICONS;
  /** A light is enabled, or an entity visible. Absent where there is no such switch. */
  on?: boolean;
  /** Absent where there is nothing below the row. */
  expanded?: boolean;
  note?: string;
  /** Names a light's or camera's parent. They stay in their own lists, whose order matters. */
  attachment?: string;
}

type IsOpen = (key: string, atFirst: boolean) => boolean;

export const SCENE_ROW = 'scene';
export const rowKey = ({ kind, id }: Selected): string => `${kind}:${id}`;

function entitySymbol({ mesh, material, particles }: Entity): Row['symbol'] {
  if (mesh === null) return particles ? 'particles' : 'group';
  if (material.type === 'classic' && material.mirror > 0) return 'mirror';
  return mesh.startsWith('asset:') ? 'mesh' : (mesh as Row['symbol']);
}

function itemRow(item: Selected, label: string, rest: Partial<Row>): Row {
  return { key: rowKey(item), item, label, depth: 1, ...rest };
}

/** The tree as a flat list. `opened` has the rows opened or closed so far. A search shows every match with its ancestors. */
export function outlinerRows(scene: Scene, opened: ReadonlyMap<string, boolean>, query: string): Row[] {
  const wanted = query.trim().toLowerCase();
  const matches = (text: string): boolean => text.toLowerCase().includes(wanted);
  const isOpen: IsOpen = (key, atFirst) => wanted !== '' || (opened.get(key) ?? atFirst);

  const group = (label: string, count: number, rows: Row[]): Row[] => {
    if (wanted && rows.length === 0) return [];
    const expanded = count > 0 ? isOpen(label, true) : undefined;
    const heading: Row = { key: label, label, depth: 0, item: null, expanded, note: count.toLocaleString('en-GB') };
    return [heading].concat(expanded ? rows : []);
  };
  const attachment = (parent: string | null): string | undefined => {
    const entity = parent === null ? undefined : findEntity(scene, parent);
    return entity && `on ${displayName(entity)}`;
  };
  const cameras = allCameras(scene).map((camera, place) => {
    const note = [place === 0 && 'active', isGated(scene, camera) && 'gate off'].filter(Boolean).join(', ');
    return itemRow({ kind: 'camera', id: String(place) }, cameraName(camera), {
      symbol: 'camera',
      note,
      attachment: attachment(camera.parent),
    });
  });
  const lights = scene.lights.map((light) =>
    itemRow({ kind: 'light', id: light.id }, displayName(light), {
      symbol: light.type,
      on: light.enabled,
      attachment: attachment(light.parent),
    }),
  );
  const found = (rows: Row[]): Row[] => rows.filter(({ label }) => matches(label));
  const own: Row = { key: SCENE_ROW, label: scene.name || 'Scene', depth: 0, item: null, symbol: 'settings' };
  return (wanted ? [] : [own]).concat(
    group('Cameras', cameras.length, found(cameras)),
    group('Lights', lights.length, found(lights)),
    group('Entities', scene.entities.length, entityRows(scene, isOpen, wanted ? foundEntities(scene, matches) : null)),
  );
}

/** Marks the entities that match, and their ancestors. */
function foundEntities(scene: Scene, matches: (text: string) => boolean): Uint8Array {
  const graph = sceneGraph(scene);
  const found = new Uint8Array(scene.entities.length);
  scene.entities.forEach((entity, index) => {
    if (!matches(displayName(entity))) return;
    for (let up = index; up >= 0 && !found[up]; up = graph.parentOf(up)) found[up] = 1;
  });
  return found;
}

/** The rows last made, by their entities' indices. Making a hundred thousand again would slow every duplicate and undo. */
let made: { entities: Entity[]; rows: (Row | undefined)[] } = { entities: [], rows: [] };

function entityRows(scene: Scene, isOpen: IsOpen, listed: Uint8Array | null): Row[] {
  const { entities } = scene;
  const graph = sceneGraph(scene);
  const before = made;
  made = { entities, rows: new Array(entities.length) };
  const rowOf = (index: number, depth: number, expanded: boolean | undefined): Row => {
    const entity = entities[index];
    const known = before.entities[index] === entity ? before.rows[index] : undefined;
    if (known?.depth === depth && known.expanded === expanded) return known;
    const item: Selected = { kind: 'entity', id: entity.id };
    return itemRow(item, displayName(entity), { depth, symbol: entitySymbol(entity), on: entity.visible, expanded });
  };

  const roots: number[] = [];
  for (let index = 0; index < entities.length; index++) if (graph.parentOf(index) < 0) roots.push(index);
  const isGroup = (index: number): boolean => graph.childrenOf(index).length > 0;
  // A group starts open only if it has no group beside it, so that a model shows its top level and no more.
  const level = (siblings: readonly number[]): { siblings: readonly number[]; next: number; alone: boolean } => ({
    siblings,
    next: 0,
    alone: siblings.filter(isGroup).length === 1,
  });
  const rows: Row[] = [];
  // A stack, since a hierarchy may be deeper than the call stack.
  const levels = [level(roots)];
  while (levels.length > 0) {
    const here = levels[levels.length - 1];
    if (here.next === here.siblings.length) {
      levels.pop();
      continue;
    }
    const index = here.siblings[here.next++];
    if (listed && !listed[index]) continue;
    const expanded = isGroup(index)
      ? isOpen(rowKey({ kind: 'entity', id: entities[index].id }), here.alone)
      : undefined;
    const row = rowOf(index, levels.length, expanded);
    made.rows[index] = row;
    rows.push(row);
    if (expanded) levels.push(level(graph.childrenOf(index)));
  }
  return rows;
}

/** The rows that must be expanded for an item to be seen. */
export function ancestorKeys(scene: Scene, { kind, id }: Selected): string[] {
  if (kind !== 'entity') return [kind === 'light' ? 'Lights' : 'Cameras'];
  const graph = sceneGraph(scene);
  const keys = ['Entities'];
  for (let up = graph.parentOf(graph.indexOf(id)); up >= 0; up = graph.parentOf(up)) {
    keys.push(rowKey({ kind, id: scene.entities[up].id }));
  }
  return keys;
}
