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

/** A list whose rows are made when they are asked for. */
export interface Rows {
  length: number;
  at(place: number): Row;
  /** -1 if there is no such row. */
  placeOf(key: string): number;
}

type IsOpen = (key: string, atFirst: boolean) => boolean;

const COUNT = new Intl.NumberFormat('en-GB');

export const SCENE_ROW = 'scene';
export const rowKey = ({ kind, id }: Selected): string => `${kind}:${id}`;
const ENTITY_KEY = rowKey({ kind: 'entity', id: '' });

/** The rows from `start` up to `end`. */
export function sliceRows(rows: Rows, start = 0, end = rows.length): Row[] {
  return Array.from({ length: end - start }, (_, i) => rows.at(start + i));
}

function entitySymbol({ mesh, material, particles }: Entity): Row['symbol'] {
  if (mesh === null) return particles ? 'particles' : 'group';
  if (material.type === 'classic' && material.mirror > 0) return 'mirror';
  return mesh.startsWith('asset:') ? 'mesh' : (mesh as Row['symbol']);
}

function itemRow(item: Selected, label: string, rest: Partial<Row>): Row {
  return { key: rowKey(item), item, label, depth: 1, ...rest };
}

/** The tree as a flat list. `opened` has the rows opened or closed so far. A search shows every match with its ancestors. */
export function outlinerRows(scene: Scene, opened: ReadonlyMap<string, boolean>, query: string): Rows {
  const wanted = query.trim().toLowerCase();
  const matches = (text: string): boolean => text.toLowerCase().includes(wanted);
  const isOpen: IsOpen = (key, atFirst) => wanted !== '' || (opened.get(key) ?? atFirst);

  const heading = (label: string, count: number, listed: number): Row | undefined => {
    if (wanted && listed === 0) return undefined;
    const expanded = count > 0 ? isOpen(label, true) : undefined;
    return { key: label, label, depth: 0, item: null, expanded, note: COUNT.format(count) };
  };
  const group = (label: string, all: Row[]): Row[] => {
    const found = all.filter((row) => matches(row.label));
    const top = heading(label, all.length, found.length);
    return top ? [top, ...(top.expanded ? found : [])] : [];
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
  const own: Row = { key: SCENE_ROW, label: scene.name || 'Scene', depth: 0, item: null, symbol: 'settings' };
  const entities = entityRows(scene, isOpen, wanted ? foundEntities(scene, matches) : null);
  const top = heading('Entities', scene.entities.length, entities.length);
  const above = (wanted ? [] : [own]).concat(group('Cameras', cameras), group('Lights', lights), top ?? []);
  return {
    length: above.length + (top?.expanded ? entities.length : 0),
    at: (place) => above[place] ?? entities.at(place - above.length),
    placeOf(key) {
      const place = top?.expanded ? entities.placeOf(key) : -1;
      return place < 0 ? above.findIndex((row) => row.key === key) : above.length + place;
    },
  };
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

/** Keeps only the order of the rows, since making a hundred thousand of them would slow every duplicate and undo. */
function entityRows(scene: Scene, isOpen: IsOpen, listed: Uint8Array | null): Rows {
  const { entities } = scene;
  const graph = sceneGraph(scene);
  const order = new Int32Array(entities.length);
  const depths = new Int32Array(entities.length);
  /** By the index of each listed group. */
  const expansions = new Map<number, boolean>();
  let length = 0;

  const roots = new Int32Array(entities.length);
  let rootCount = 0;
  for (let index = 0; index < entities.length; index++) if (graph.parentOf(index) < 0) roots[rootCount++] = index;
  const isFlat = rootCount === entities.length;
  const isGroup = (index: number): boolean => !isFlat && graph.childrenOf(index).length > 0;
  // A group starts open only if it has no group beside it, so that a model shows its top level and no more.
  const level = (siblings: ArrayLike<number>): { siblings: ArrayLike<number>; next: number; alone: boolean } => {
    let groups = 0;
    for (let i = 0; i < siblings.length && groups < 2; i++) if (isGroup(siblings[i])) groups++;
    return { siblings, next: 0, alone: groups === 1 };
  };
  // A stack, since a hierarchy may be deeper than the call stack.
  const levels = [level(roots.subarray(0, rootCount))];
  while (levels.length > 0) {
    const here = levels[levels.length - 1];
    if (here.next === here.siblings.length) {
      levels.pop();
      continue;
    }
    const index = here.siblings[here.next++];
    if (listed && !listed[index]) continue;
    order[length] = index;
    depths[length++] = levels.length;
    if (!isGroup(index)) continue;
    const expanded = isOpen(rowKey({ kind: 'entity', id: entities[index].id }), here.alone);
    expansions.set(index, expanded);
    if (expanded) levels.push(level(graph.childrenOf(index)));
  }

  return {
    length,
    at(place) {
      const entity = entities[order[place]];
      return itemRow({ kind: 'entity', id: entity.id }, displayName(entity), {
        depth: depths[place],
        symbol: entitySymbol(entity),
        on: entity.visible,
        expanded: expansions.get(order[place]),
      });
    },
    placeOf(key) {
      if (!key.startsWith(ENTITY_KEY)) return -1;
      return order.subarray(0, length).indexOf(sceneGraph(scene).indexOf(key.slice(ENTITY_KEY.length)));
    },
  };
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
