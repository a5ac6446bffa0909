import { deleteSelection, duplicateSelection, nudgeLights, selectEverything } from '../editor/arrange.ts';
import { frameSelection, toggleTravel } from '../editor/cameras.ts';
import { GIZMO_TOOLS } from '../editor/clickTool.ts';
import { toggleCutaway } from '../editor/cutaway.ts';
import { redo, undo } from '../editor/document.ts';
import { showShortcuts } from '../editor/layout.ts';
import { select } from '../editor/selection.ts';
import { freezeCamera, setView, toggleSpace, toggleView, useView } from '../editor/view.ts';
import { pickFiles } from '../features/files/choose.ts';
import { toggleFrusta } from '../features/maps/maps.ts';
import { focusSearch } from '../features/outliner/Outliner.tsx';
import { renameSelection } from '../features/outliner/outlinerState.ts';
import { pictureFirst } from '../session/pictureFirst.ts';
import { saveSceneFile } from '../storage/save.ts';
import { CLICK_TOOLS } from './registry.ts';

export interface Shortcut {
  /** In tinykeys' notation, where `$mod` is Ctrl or ⌘. The sheet shows the first. */
  keys: string[];
  label: string;
  run(): void;
  /** Also while text is being typed. */
  whileTyping?: boolean;
}

/** A number field holds what was typed into it until it loses the focus. */
function saveTyped(): void {
  if (document.activeElement?.matches('input, textarea')) (document.activeElement as HTMLElement).blur();
  saveSceneFile();
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ['$mod+O'], label: 'Open a file', run: () => pickFiles(), whileTyping: true },
  { keys: ['$mod+S'], label: 'Save to a file', run: saveTyped, whileTyping: true },
  { keys: ['$mod+Z'], label: 'Undo', run: pictureFirst(undo) },
  { keys: ['$mod+Shift+Z', '$mod+Y'], label: 'Redo', run: pictureFirst(redo) },
  { keys: ['$mod+D'], label: 'Duplicate', run: pictureFirst(duplicateSelection) },
  { keys: ['Delete', 'Backspace'], label: 'Delete', run: pictureFirst(deleteSelection) },
  { keys: ['F2'], label: 'Rename', run: renameSelection },
  { keys: ['$mod+A'], label: 'Select all', run: selectEverything },
  { keys: ['Escape'], label: 'Cancel a drag or typing, or deselect', run: () => select() },
  { keys: ['Alt+ArrowUp'], label: 'Move a light up the list', run: () => nudgeLights(-1) },
  { keys: ['Alt+ArrowDown'], label: 'Move a light down the list', run: () => nudgeLights(1) },
  { keys: ['/', 'Shift+/'], label: 'Search the scene', run: focusSearch },
  ...[...GIZMO_TOOLS, ...CLICK_TOOLS].map(({ id, label, key }) => ({
    keys: [key.toUpperCase()],
    label,
    run: () => setView({ tool: id }),
  })),
  { keys: ['F'], label: 'Frame the selection', run: frameSelection },
  { keys: ['Shift+F'], label: 'Fly', run: () => toggleTravel('fly') },
  { keys: ['Shift+G'], label: 'Walk', run: () => toggleTravel('walk') },
  { keys: ['H'], label: 'Headlight', run: () => toggleView('headlight') },
  { keys: ['X'], label: 'Cutaway', run: toggleCutaway },
  { keys: ['Z'], label: 'Wireframe', run: () => toggleView('wireframe') },
  { keys: ['L'], label: 'Local or world axes', run: toggleSpace },
  { keys: ['S'], label: 'Snap', run: () => toggleView('snapping') },
  { keys: ['C'], label: 'Freeze the camera', run: () => freezeCamera(!useView.getState().viewCamera) },
  { keys: ['B'], label: 'Shadow frusta', run: toggleFrusta },
  { keys: ['K'], label: 'Play or pause', run: () => toggleView('playing') },
  { keys: ['G'], label: 'Icons and outlines', run: () => toggleView('showHelpers') },
  { keys: ['I'], label: 'Stats', run: () => toggleView('showStats') },
  { keys: ['?', 'Shift+?'], label: 'This sheet', run: showShortcuts },
];
