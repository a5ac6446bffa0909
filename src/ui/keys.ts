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
