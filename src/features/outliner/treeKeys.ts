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

export function handleTreeKey(event: KeyboardEvent, rows: Rows): void {
  if (event.target !== event.currentTarget || event.altKey || rows.length === 0) return;
  const at = Math.max(rows.placeOf(useOutliner.getState().cursor), 0);
  const row = rows.at(at);
  const go = (place: number): void => {
    if (place >= 0 && place < rows.length) goToRow(rows, rows.at(place), event.shiftKey ? 'range' : 'only');
  };
  const actions: Record<string, () => void> = {
    ArrowDown: () => go(at + 1),
    ArrowUp: () => go(at - 1),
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
