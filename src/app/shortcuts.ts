import { redo, undo } from '../state/document.ts';

export interface Shortcut {
  /** In tinykeys' notation, where `$mod` is Ctrl or ⌘. The sheet shows the first. */
  keys: string[];
  label: string;
  run(): void;
  /** Also while text is being typed. */
  whileTyping?: boolean;
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ['$mod+Z'], label: 'Undo', run: undo },
  { keys: ['$mod+Shift+Z', '$mod+Y'], label: 'Redo', run: redo },
];
