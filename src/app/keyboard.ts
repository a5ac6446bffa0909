import { tinykeys } from 'tinykeys';
import { cancelGesture, isGestureOpen } from '../editor/document.ts';
import { OWN_KEYS, TEXT_FIELDS } from '../ui/index.ts';
import { SHORTCUTS, type Shortcut } from './shortcuts.ts';

function applies({ keys, whileTyping }: Shortcut, event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (event.defaultPrevented) return false;
  if (whileTyping) return true;
  if (isGestureOpen() || target.closest(OWN_KEYS)) return false;
  // A list takes plain keys only, and a field whose text is all in the scene has no undo of its own.
  if (target.matches('select')) return event.ctrlKey || event.metaKey;
  if (target.matches('[data-pristine]')) return keys.some((binding) => binding.endsWith('+Z'));
  return !target.closest(TEXT_FIELDS);
}

/** Ahead of every other listener, and whatever else is held: a drag may be using Shift or Ctrl. */
function cancelOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || !isGestureOpen()) return;
  event.preventDefault();
  cancelGesture();
}

export function listenToKeys(): void {
  addEventListener('keydown', cancelOnEscape, { capture: true });
  const bindings = SHORTCUTS.flatMap((shortcut) =>
    shortcut.keys.map((binding) => [
      binding,
      (event: KeyboardEvent): void => {
        if (!applies(shortcut, event)) return;
        event.preventDefault();
        shortcut.run();
      },
    ]),
  );
  tinykeys(window, Object.fromEntries(bindings));
}
