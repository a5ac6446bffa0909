import type { ReactNode } from 'react';
import { hideShortcuts, useLayout } from '../editor/layout.ts';
import { Dialog, formatKeys } from '../ui/index.ts';
import { SHORTCUTS } from './shortcuts.ts';

const POINTER = [
  ['Select', 'Click'],
  ['Add to the selection', 'Shift+click'],
  ['Slide an object or light', 'Drag it'],
  ['Raise or lower it', 'Shift+drag it'],
  ['Resize a sun’s shadow box', 'Drag a square handle'],
  ['Snap, or not, for now', formatKeys('$mod+drag')],
  ['Orbit', 'Drag the floor or sky'],
  ['Orbit from anywhere', 'Alt+drag or middle drag'],
  ['Pan', 'Right drag or arrows'],
  ['Zoom to the pointer', 'Wheel'],
  ['Go there', 'Double click'],
  ['Scrub a number', 'Drag it sideways'],
];

const TRAVEL = [
  ['Move', 'W A S D'],
  ['Down, up, or another floor', 'Q E'],
  ['Look around', 'Drag'],
  ['Hurry', 'Shift'],
  ['Set the speed', 'Wheel with a button held'],
  ['Fly for a moment', 'Right button+W A S D'],
];

const OUTLINER = [
  ['Frame, or switch camera', 'Enter or double click'],
  ['Show or hide', 'Space'],
  ['Reorder or reparent', 'Drag a row'],
];

function Bindings({ title, entries }: { title: string; entries: string[][] }): ReactNode {
  return (
    <>
      <h3>{title}</h3>
      <dl>
        {entries.map(([label, keys]) => (
          <div key={label} className="row">
            <dt className="grow">{label}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function ShortcutSheet(): ReactNode {
  if (!useLayout(({ shortcutSheet }) => shortcutSheet)) return null;
  return (
    <Dialog title="Keyboard and mouse" width={700} onClose={hideShortcuts}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the sheet scrolls in a low window. */}
      <div className="shortcut-sheet" tabIndex={0}>
        <div>
          <Bindings title="Keys" entries={SHORTCUTS.map(({ label, keys }) => [label, formatKeys(keys[0])])} />
        </div>
        <div>
          <Bindings title="Mouse" entries={POINTER} />
          <Bindings title="Flying and walking" entries={TRAVEL} />
          <Bindings title="Outliner" entries={OUTLINER} />
        </div>
      </div>
    </Dialog>
  );
}
