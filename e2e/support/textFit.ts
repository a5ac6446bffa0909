import type { Page } from '@playwright/test';

/** Runs in the page. Text that a vertical scroll would bring into view is not cut off. */
function findFaults() {
  const SLACK = 1.5;
  /** Across, a fraction of a pixel is enough to bring an ellipsis. */
  const SLACK_ACROSS = 0.1;
  /** These scroll sideways, are hidden on purpose, or (a map's size) are left out whole where they do not fit. */
  const EXEMPT =
    '.sr-only, .timeline-columns, .cm-editor, .atlas-heading .dim, select *, textarea *, title, style, [aria-hidden=true]';
  /** A list's padding and arrow. */
  const SELECT_CHROME = 26;
  const faults = new Set<string>();
  const shown: { name: string; element: Element; box: DOMRect }[] = [];

  function check(name: string, element: Element, start: Element, rect: DOMRect) {
    let { left, right, top, bottom } = rect;
    for (let parent = start; parent; parent = parent.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(parent);
      const frame = parent.getBoundingClientRect();
      if (overflowX !== 'visible' || parent === document.body) {
        const cutAcross = left < frame.left - SLACK_ACROSS || right > frame.right + SLACK_ACROSS;
        const cutDown = overflowY !== 'auto' && (top < frame.top - SLACK || bottom > frame.bottom + SLACK);
        [left, right] = [Math.max(left, frame.left), Math.min(right, frame.right)];
        [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
        if (cutAcross || cutDown) faults.add(`Cut off: ${name}`);
        if (left >= right || top >= bottom) return;
      }
      if (position === 'fixed' && (left < 0 || right > innerWidth)) faults.add(`Outside the window: ${name}`);
    }
    shown.push({ name, element, box: new DOMRect(left, top, right - left, bottom - top) });
  }

  const root = [...document.querySelectorAll('[role=dialog], [role=menu]')].at(-1) ?? document.body;
  const counts = (element: Element) =>
    !element.closest(EXEMPT) && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { textContent, parentElement } = texts.currentNode;
    if (!textContent.trim() || !counts(parentElement)) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const rect of range.getClientRects()) {
      if (rect.width > 0) check(textContent.trim().slice(0, 40), parentElement, parentElement, rect);
    }
  }
  for (const control of root.querySelectorAll('button, select, input, textarea')) {
    if (!counts(control)) continue;
    const name = control.ariaLabel ?? (control.textContent.slice(0, 40) || control.tagName);
    if (control instanceof HTMLSelectElement && control.selectedOptions[0]) {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.font = getComputedStyle(control).font;
      const needed = pen.measureText(control.selectedOptions[0].text).width + SELECT_CHROME;
      if (needed > control.clientWidth) faults.add(`Cut off: the choice in ${name}`);
    }
    check(name, control, control.parentElement, control.getBoundingClientRect());
  }

  for (const [i, a] of shown.entries()) {
    for (const b of shown.slice(0, i)) {
      if (a.element.contains(b.element) || b.element.contains(a.element)) continue;
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      if (across > 2 * SLACK && down > 2 * SLACK) faults.add(`Overlap: ${b.name} and ${a.name}`);
    }
  }
  return [...faults];
}

/** Lists the text and controls that are cut off or overlap: in the open dialog or menu, or else in the whole page. */
export const layoutFaults = (page: Page) => page.evaluate(findFaults);
