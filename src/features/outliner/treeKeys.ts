import type { KeyboardEvent } from 'react';
import { activateCamera, frameSelection } from '../../editor/cameras.ts';
import { editEntity, editLight } from '../../editor/edits.ts';
import { goToRow, setExpanded, useOutliner } from './outlinerState.ts';
import { type Row, type Rows, sliceRows } from './rows.ts';

/** A double click, or Enter. */
export function openRow({ item }: Row): void {
  if (item?.kind === 'camera') activateCamera(Number(item.id));
  else if (item) frameSelection();
}

export function switchRow({ item, on }: Row): void {
  if (item?.kind === 'light')
    editLight(on ? 'Switch off' : 'Switch on', item.id, (light) => ({ ...light, enabled: !on }));
  if (item?.kind === 'entity') editEntity(on ? 'Hide' : 'Show', item.id, (entity) => ({ ...entity, visible: !on }));
}

/** For a row that has been deleted or folded away: the place of the nearest row above it that is still listed. */
function placeAbove(key: string, rows: Rows, before: Rows): number {
  const listed = new Set(sliceRows(rows).map((row) => row.key));
  const above = sliceRows(before, 0, Math.max(before.placeOf(key), 0)).findLast((row) => listed.has(row.key));
  return above ? rows.placeOf(above.key) : 0;
}

/** `lastListed` is the list as it was when it last had the cursor's row. */
export function handleTreeKey(event: KeyboardEvent, rows: Rows, lastListed?: Rows): void {
  if (event.target !== event.currentTarget || event.altKey || rows.length === 0) return;
  const { cursor } = useOutliner.getState();
  const cursorAt = rows.placeOf(cursor);
  const at = Math.max(cursorAt, 0);
  const gap = cursorAt < 0 && lastListed && ((): number => placeAbove(cursor, rows, lastListed));
  const row = rows.at(at);
  const go = (place: number): void => {
    if (place >= 0 && place < rows.length) goToRow(rows, rows.at(place), event.shiftKey ? 'range' : 'only');
  };
  const actions: Record<string, () => void> = {
    ArrowDown: () => go(gap ? Math.min(gap() + 1, rows.length - 1) : at + 1),
    ArrowUp: () => go(gap ? gap() : at - 1),
    Home: () => go(0),
    End: () => go(rows.length - 1),
    ArrowRight: () => (row.expanded === false ? setExpanded([row.key], true) : row.expanded && go(at + 1)),
    ArrowLeft: () =>
      row.expanded
        ? setExpanded([row.key], false)
        : go(sliceRows(rows, 0, at).findLastIndex(({ depth }) => depth < row.depth)),
    Enter: () => openRow(row),
    ' ': () => switchRow(row),
  };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
}
