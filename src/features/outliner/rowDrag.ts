import type { DragEvent, HTMLAttributes } from 'react';
import { ownFamily, reorderLights, reparent } from '../../editor/arrange.ts';
import { allCameras } from '../../editor/cameras.ts';
import { getScene } from '../../editor/document.ts';
import { getSelection, idsOf, isSame, type Selected, select } from '../../editor/selection.ts';
import { carriedBy, selectedLights, selectedRoots } from '../../editor/transform.ts';
import type { Row } from './rows.ts';

const TYPE = 'application/x-shadowscope-rows';

/** Dropping things on their own heading takes them out of their parent. */
const HEADINGS = { entity: 'Entities', light: 'Lights', camera: 'Cameras' };

interface Drop {
  /** Where the row shows it. */
  mark: 'before' | 'after' | 'inside';
  run(): void;
}

/** What letting go of the selection here would do: lights change their order, and anything its parent. */
function dropOn({ item, key }: Row, event: DragEvent<HTMLElement>): Drop | null {
  if (!event.dataTransfer.types.includes(TYPE)) return null;
  const items = getSelection();
  const lights = idsOf(items, 'light');
  if (item?.kind === 'light' && lights.length > 0) {
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const after = event.clientY > top + height / 2;
    const place = getScene().lights.findIndex(({ id }) => id === item.id) + (after ? 1 : 0);
    return { mark: after ? 'after' : 'before', run: () => reorderLights(lights, place) };
  }
  const isParent = item?.kind === 'entity' && !ownFamily(getScene(), items).has(item.id);
  if (!isParent && !items.some(({ kind }) => HEADINGS[kind] === key)) return null;
  return { mark: 'inside', run: () => reparent(topmost(items), item?.id ?? null) };
}

/** A dragged group takes its children along, though they are selected too. */
function topmost(items: readonly Selected[]): Selected[] {
  const scene = getScene();
  const roots = selectedRoots(scene, items);
  const isCarried = carriedBy(scene, roots);
  return [
    ...roots.map((index): Selected => ({ kind: 'entity', id: scene.entities[index].id })),
    ...selectedLights(scene, items).flatMap((light): Selected[] =>
      isCarried(light) ? [] : [{ kind: 'light', id: light.id }],
    ),
    ...items.filter(({ kind, id }) => kind === 'camera' && !isCarried(allCameras(scene)[Number(id)])),
  ];
}

function startDrag(item: Selected, event: DragEvent): void {
  if (!getSelection().some((selected) => isSame(selected, item))) select(item);
  event.dataTransfer.setData(TYPE, item.id);
  event.dataTransfer.effectAllowed = 'move';
}

export function rowDragProps(row: Row): HTMLAttributes<HTMLElement> {
  const { item } = row;
  return {
    draggable: !!item,
    onDragStart: (event) => item && startDrag(item, event),
    onDragOver: (event) => {
      const drop = dropOn(row, event);
      if (!drop) return;
      event.preventDefault();
      event.currentTarget.dataset.drop = drop.mark;
    },
    onDragLeave: ({ currentTarget }) => currentTarget.removeAttribute('data-drop'),
    onDrop: (event) => {
      event.currentTarget.removeAttribute('data-drop');
      dropOn(row, event)?.run();
    },
  };
}
