import { endTyping, getScene, useDocument } from '../../editor/document.ts';
import { findEntity } from '../../editor/graph.ts';
import { createSceneStore } from '../../editor/sceneStore.ts';
import {
  getSelection,
  type Selected,
  select,
  selectAll,
  toggleSelected,
  useSelection,
} from '../../editor/selection.ts';
import { ancestorKeys, outlinerRows, type Row, type Rows, rowKey, SCENE_ROW, sliceRows } from './rows.ts';

interface OutlinerState {
  query: string;
  /** Rows that were opened or closed. The others are as they start. */
  opened: ReadonlyMap<string, boolean>;
  /** The row that the keyboard is on. */
  cursor: string;
  /** The row that a range starts from. */
  anchor: string;
  /** Counts the times that the cursor's row was asked into view. Rows that come and go above it do not ask. */
  reveals: number;
  renaming: string | null;
  /** Where in the page a row's menu is open. */
  menuAt: { x: number; y: number } | null;
}

const INITIAL: OutlinerState = {
  query: '',
  opened: new Map(),
  cursor: SCENE_ROW,
  anchor: SCENE_ROW,
  reveals: 0,
  renaming: null,
  menuAt: null,
};

export const useOutliner = createSceneStore(INITIAL);

function revealCursor(change: Partial<OutlinerState> = {}): void {
  useOutliner.setState(({ reveals }) => ({ ...change, reveals: reveals + 1 }));
}

export function setExpanded(keys: readonly string[], expanded: boolean): void {
  const { opened } = useOutliner.getState();
  if (keys.every((key) => opened.get(key) === expanded)) return;
  useOutliner.setState({ opened: new Map([...opened, ...keys.map((key) => [key, expanded] as const)]) });
}

export function renameSelection(): void {
  const item = getSelection().at(-1);
  if (item) revealCursor({ query: '', cursor: rowKey(item), renaming: rowKey(item) });
}

export function endRenaming(): void {
  useOutliner.setState({ renaming: null });
  endTyping();
}

export const searchOutliner = (query: string): void => revealCursor({ query });
export const openRowMenu = (menuAt: OutlinerState['menuAt']): void => useOutliner.setState({ menuAt });
export const closeRowMenu = (): void => useOutliner.setState({ menuAt: null });

/** Moves to a row and selects it: alone, added to the selection, or with all the rows back to the anchor. */
export function goToRow(rows: Rows, row: Row, how: 'only' | 'toggle' | 'range' = 'only'): void {
  const { anchor } = useOutliner.getState();
  if (how === 'range') {
    const [from, to] = [Math.max(rows.placeOf(anchor), 0), rows.placeOf(row.key)];
    const range = from < to ? sliceRows(rows, from, to + 1) : sliceRows(rows, to, from + 1).reverse();
    selectAll(range.flatMap(({ item }) => item ?? []));
  } else if (row.item) (how === 'toggle' ? toggleSelected : select)(row.item);
  else if (row.key === SCENE_ROW) select();
  revealCursor({ cursor: row.key, anchor: how === 'range' ? anchor : row.key });
}

useDocument.subscribe(({ scene, gesture }, before) => {
  // A selected entity that moves into a closed group stays in view.
  const item = getSelection().at(-1);
  if (gesture || item?.kind !== 'entity' || scene.entities === before.scene.entities) return;
  const entity = findEntity(scene, item.id);
  if (!entity || entity.parent === before.scene.entities.find(({ id }) => id === item.id)?.parent) return;
  setExpanded(ancestorKeys(scene, item), true);
  revealCursor();
});

function isHiddenBySearch(items: readonly Selected[], before: readonly Selected[]): boolean {
  const { query, opened } = useOutliner.getState();
  if (!query) return false;
  // Earlier searches may have found what was selected before.
  const known = new Set([
    ...sliceRows(outlinerRows(getScene(), opened, query)).map(({ key }) => key),
    ...before.map(rowKey),
  ]);
  return items.some((item) => !known.has(rowKey(item)));
}

// Whatever is selected, here or elsewhere, is brought into view.
useSelection.subscribe(({ items }, before) => {
  const item = items.at(-1);
  if (!item) return;
  if (isHiddenBySearch(items, before.items)) useOutliner.setState({ query: '' });
  setExpanded(ancestorKeys(getScene(), item), true);
  revealCursor({ cursor: rowKey(item), anchor: rowKey(item) });
});
