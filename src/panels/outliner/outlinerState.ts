import { create } from 'zustand';
import { getScene, useDocument } from '../../state/document.ts';
import { getSelection, select, selectAll, toggleSelected, useSelection } from '../../state/selection.ts';
import { ancestorKeys, type Row, rowKey, SCENE_ROW } from './rows.ts';

interface OutlinerState {
  query: string;
  collapsed: ReadonlySet<string>;
  /** The row that the keyboard is on. */
  cursor: string;
  /** The row that a range starts from. */
  anchor: string;
  renaming: string | null;
  /** Where in the page a row's menu is open. */
  menuAt: { x: number; y: number } | null;
}

const INITIAL: OutlinerState = {
  query: '',
  collapsed: new Set(),
  cursor: SCENE_ROW,
  anchor: SCENE_ROW,
  renaming: null,
  menuAt: null,
};

export const useOutliner = create<OutlinerState>(() => INITIAL);

export function setExpanded(keys: readonly string[], expanded: boolean): void {
  const { collapsed } = useOutliner.getState();
  if (keys.every((key) => collapsed.has(key) !== expanded)) return;
  const others = [...collapsed].filter((key) => !keys.includes(key));
  useOutliner.setState({ collapsed: new Set(expanded ? others : [...others, ...keys]) });
}

export function renameSelection(): void {
  const item = getSelection().at(-1);
  if (item) useOutliner.setState({ query: '', cursor: rowKey(item), renaming: rowKey(item) });
}

/** Moves to a row and selects it: alone, added to the selection, or with all the rows back to the anchor. */
export function goToRow(rows: readonly Row[], row: Row, how: 'only' | 'toggle' | 'range' = 'only'): void {
  const { anchor } = useOutliner.getState();
  if (how === 'range') {
    const [from, to] = [
      Math.max(
        rows.findIndex(({ key }) => key === anchor),
        0,
      ),
      rows.indexOf(row),
    ];
    const range = from < to ? rows.slice(from, to + 1) : rows.slice(to, from + 1).reverse();
    selectAll(range.flatMap(({ item }) => item ?? []));
  } else if (row.item) (how === 'toggle' ? toggleSelected : select)(row.item);
  else if (row.key === SCENE_ROW) select();
  useOutliner.setState({ cursor: row.key, anchor: how === 'range' ? anchor : row.key });
}

useDocument.subscribe(({ documentId }, before) => {
  if (documentId !== before.documentId) useOutliner.setState(INITIAL);
});

// Whatever is selected, here or elsewhere, is brought into view.
useSelection.subscribe(({ items }) => {
  const item = items.at(-1);
  if (!item) return;
  setExpanded(ancestorKeys(getScene(), item), true);
  useOutliner.setState({ cursor: rowKey(item), anchor: rowKey(item) });
});
