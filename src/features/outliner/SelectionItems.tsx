import { ArrowDown, ArrowUp, Copy, Focus, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { deleteSelection, duplicateSelection, nudgeLights } from '../../editor/arrange.ts';
import { activateCamera, frameSelection } from '../../editor/cameras.ts';
import { useSelection } from '../../editor/selection.ts';
import { formatKeys, MenuItem, SCENE_ICONS } from '../../ui/index.ts';
import { renameSelection } from './outlinerState.ts';

/** What can be done to the selection, for the Edit menu and for a row's own. */
export function SelectionItems(): ReactNode {
  const last = useSelection(({ items }) => items.at(-1));
  const nothing = !last;
  return (
    <>
      {last?.kind === 'camera' ? (
        <MenuItem icon={SCENE_ICONS.camera} disabled={last.id === '0'} onSelect={() => activateCamera(Number(last.id))}>
          Make active
        </MenuItem>
      ) : (
        <MenuItem icon={Focus} shortcut="F" onSelect={frameSelection}>
          Frame
        </MenuItem>
      )}
      {last?.kind === 'light' && (
        <>
          <MenuItem icon={ArrowUp} shortcut={formatKeys('Alt+ArrowUp')} onSelect={() => nudgeLights(-1)}>
            Move up the list
          </MenuItem>
          <MenuItem icon={ArrowDown} shortcut={formatKeys('Alt+ArrowDown')} onSelect={() => nudgeLights(1)}>
            Move down the list
          </MenuItem>
        </>
      )}
      <MenuItem icon={Copy} shortcut={formatKeys('$mod+D')} disabled={nothing} onSelect={duplicateSelection}>
        Duplicate
      </MenuItem>
      <MenuItem icon={Pencil} shortcut="F2" disabled={nothing} onSelect={renameSelection}>
        Rename
      </MenuItem>
      <MenuItem icon={Trash2} shortcut="Delete" disabled={nothing} onSelect={deleteSelection}>
        Delete
      </MenuItem>
    </>
  );
}
