import type { ClickTool } from '../../editor/clickTool.ts';
import { beginGesture, endGesture, isGestureOpen } from '../../editor/document.ts';
import { pickVisible } from '../../editor/picking.ts';
import { getSelection, select, selectAll, toggleSelected } from '../../editor/selection.ts';
import { goTo } from '../../editor/travel.ts';
import { useView } from '../../editor/view.ts';
import { type Lens, rayThrough } from '../camera/lens.ts';
import { boxDragAt } from '../gizmo/boxDrag.ts';
import { directDrag } from '../gizmo/directDrag.ts';
import type { Drag, Pointer } from '../gizmo/drag.ts';
import type { Gizmo } from '../gizmo/gizmo.ts';
import { type Target, targetAt } from './target.ts';

/** A press that travels no further than this, in CSS pixels, is a click. */
const CLICK_SLOP = 3;

interface Press {
  event: PointerEvent;
  box: DOMRect;
  target: Target | null;
  /** What moving the pointer will do. The orbit controls see only the presses that orbit. */
  action: 'gizmo' | 'drag' | 'orbit';
  /** Set if the press is on a handle of a light's shadow box. */
  boxDrag?: Drag;
  moved: boolean;
  drag?: Drag | null;
}

export interface PointerParts {
  element: HTMLElement;
  lens: Lens;
  gizmo: Gizmo;
  clickTools: readonly ClickTool[];
}

function pointerOf(event: MouseEvent, box: DOMRect): Pointer {
  return {
    u: (event.clientX - box.left) / box.width,
    v: (event.clientY - box.top) / box.height,
    vertical: event.shiftKey,
    snapping: useView.getState().snapping !== (event.ctrlKey || event.metaKey),
  };
}

/** Decides what each press in the picture means: a click, a gizmo drag, a direct drag, an orbit or a double click. */
export function attachPointer({ element, lens, gizmo, clickTools }: PointerParts, signal: AbortSignal): void {
  let press: Press | null = null;
  /** What was selected before the first click of what may become a double click. */
  let beforeClicks = getSelection();
  const activeClickTool = (): ClickTool | undefined => clickTools.find(({ id }) => id === useView.getState().tool);

  function survey(event: PointerEvent): Press {
    const box = element.getBoundingClientRect();
    const at = pointerOf(event, box);
    const inert = activeClickTool() || useView.getState().lookThrough || event.altKey;
    const target = inert ? null : targetAt(lens, at, box);
    const boxDrag = inert ? undefined : boxDragAt(lens, at, box);
    const action = boxDrag || (!inert && gizmo.hover(at)) ? 'gizmo' : target?.draggable ? 'drag' : 'orbit';
    return { event, box, target, action, boxDrag, moved: false };
  }

  function down(event: PointerEvent): void {
    if (press && press.action !== 'orbit') event.stopImmediatePropagation();
    if (press || event.button !== 0) return;
    press = survey(event);
    if (press.action === 'orbit') return;
    event.stopImmediatePropagation();
    element.setPointerCapture(event.pointerId);
  }

  function startDrag({ action, target, event, box, boxDrag }: Press): Drag | null {
    if (action === 'orbit') return null;
    beginGesture();
    if (boxDrag) return boxDrag;
    if (action === 'gizmo' || !target) return gizmo.grab(pointerOf(event, box));
    if (!target.inSelection) select(target.item);
    return directDrag(lens, target.point);
  }

  function move(event: PointerEvent): void {
    if (!press) {
      if (event.buttons === 0) element.dataset.hover = activeClickTool() ? 'tool' : survey(event).action;
      return;
    }
    if (event.pointerId !== press.event.pointerId) return;
    // Stops the panes' splitters from running their hit test, which lays the page out again on every step.
    event.preventDefault();
    if (!press.moved) {
      if (Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) <= CLICK_SLOP) return;
      press.moved = true;
      press.drag = startDrag(press);
    }
    // Escape closes the gesture while the button is still down.
    if (isGestureOpen()) press.drag?.move(pointerOf(event, press.box));
  }

  function click({ event, box, target, action }: Press): void {
    const tool = activeClickTool();
    if (tool) tool.onClick(pointerOf(event, box));
    else if (event.shiftKey || event.ctrlKey || event.metaKey) target && toggleSelected(target.item);
    else if (action !== 'gizmo') select(...(target ? [target.item] : []));
  }

  function up(event: PointerEvent): void {
    if (event.pointerId !== press?.event.pointerId) return;
    const ended = press;
    press = null;
    ended.drag?.end?.();
    if (ended.moved && ended.action !== 'orbit') endGesture();
    if (!ended.moved && event.type === 'pointerup') click(ended);
  }

  /** Its clicks selected a wall or a floor only in passing, and a drag would then move that. */
  function doubleClick(event: MouseEvent): void {
    const hit = pickVisible(rayThrough(lens, pointerOf(event, element.getBoundingClientRect())));
    if (!hit || useView.getState().lookThrough || event.shiftKey || event.ctrlKey || event.metaKey) return;
    selectAll(beforeClicks);
    goTo(hit);
  }

  function noteSelection({ detail }: MouseEvent): void {
    if (detail === 1) beforeClicks = getSelection();
  }

  element.addEventListener('mousedown', noteSelection, { signal });
  element.addEventListener('dblclick', doubleClick, { signal });
  element.addEventListener('pointerdown', down, { capture: true, signal });
  element.addEventListener('pointermove', move, { signal });
  element.addEventListener('pointerup', up, { signal });
  element.addEventListener('pointercancel', up, { signal });
  signal.addEventListener('abort', () => press?.drag && endGesture());
}
