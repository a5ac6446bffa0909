const APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

const NAMES: Record<string, string> = {
  $mod: APPLE ? '⌘' : 'Ctrl',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

/** A binding in tinykeys' notation, as this keyboard's keys are marked. */
export function formatKeys(binding: string): string {
  return binding
    .split('+')
    .map((key) => NAMES[key] ?? key)
    .join('+');
}

export const TEXT_FIELDS =
  'textarea, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file])';
/** Dialogs and menus handle letter keys and Escape themselves. */
export const OWN_KEYS = '[role=dialog], [role=menu]';

/** Whether an element has its own use for plain letter keys. */
export const takesKeys = (element: Element): boolean => !!element.closest(`${TEXT_FIELDS}, ${OWN_KEYS}, select`);
