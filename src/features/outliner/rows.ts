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
    const heading = { key: label, label, depth: 0, item: null, expanded, note: count.toLocaleString('en-GB') };
    return expanded ? [heading, ...rows] : [heading];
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
  return [
    ...(wanted ? [] : [own]),
    ...group('Cameras', cameras.length, found(cameras)),
    ...group('Lights', lights.length, found(lights)),
    ...group('Entities', scene.entities.length, entityRows(scene, isOpen, matches)),
  ];
}

function entityRows(scene: Scene, isOpen: IsOpen, matches: (text: string) => boolean): Row[] {
  const graph = sceneGraph(scene);
  const listed = new Uint8Array(scene.entities.length);
  scene.entities.forEach((entity, index) => {
    if (!matches(displayName(entity))) return;
    for (let up = index; up >= 0 && !listed[up]; up = graph.parentOf(up)) listed[up] = 1;
  });

  const rows: Row[] = [];
  const roots = [...scene.entities.keys()].filter((index) => graph.parentOf(index) < 0);
  // A stack, since a hierarchy may be deeper than the call stack.
  const waiting: { index: number; depth: number; alone: boolean }[] = [];
  // A group starts open only if it has no group beside it, so that a model shows its top level and no more.
  const addSiblings = (siblings: readonly number[], depth: number): void => {
    const alone = siblings.filter((index) => graph.childrenOf(index).length > 0).length === 1;
    for (const index of siblings.toReversed()) waiting.push({ index, depth, alone });
  };
  addSiblings(roots, 1);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { index, depth, alone } = next;
    if (!listed[index]) continue;
    const entity = scene.entities[index];
    const item: Selected = { kind: 'entity', id: entity.id };
    const children = graph.childrenOf(index);
    const expanded = children.length > 0 ? isOpen(rowKey(item), alone) : undefined;
    rows.push(
      itemRow(item, displayName(entity), { depth, symbol: entitySymbol(entity), on: entity.visible, expanded }),
    );
    if (expanded) addSiblings(children, depth + 1);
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
