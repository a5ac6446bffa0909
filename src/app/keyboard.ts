import { tinykeys } from 'tinykeys';
import { useDocument } from '../state/document.ts';
import { SHORTCUTS, type Shortcut } from './shortcuts.ts';

const TEXT_FIELDS =
  'textarea, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file])';
/** These use the letters, and Escape, for themselves. */
const OWN_KEYS = '[role=dialog], [role=menu]';

function applies({ keys, whileTyping }: Shortcut, event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (event.defaultPrevented) return false;
  if (whileTyping) return true;
  if (useDocument.getState().gesture) return keys.includes('Escape');
  if (target.closest(OWN_KEYS)) return false;
  // A list takes plain keys only, and a number that has been entered has no typing left to undo.
  if (target.matches('select')) return event.ctrlKey || event.metaKey;
  if (target.matches('[data-pristine]')) return keys.some((binding) => binding.endsWith('+Z'));
  return !target.closest(TEXT_FIELDS);
}

export function listenToKeys(): void {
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
