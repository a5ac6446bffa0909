import { Copy, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIGHT_TYPES, PRIMITIVES } from '../../../engine/index.ts';
import type { EntityKind } from '../../editor/additions.ts';
import { deleteSelection, duplicateSelection } from '../../editor/arrange.ts';
import { titleOf } from '../../editor/edits.ts';
import { useSelection } from '../../editor/selection.ts';
import { pictureFirst } from '../../session/pictureFirst.ts';
import { ContextMenu, IconButton, Menu, MenuItem, MenuSeparator, SCENE_ICONS } from '../../ui/index.ts';
import { closeRowMenu, searchOutliner, useOutliner } from './outlinerState.ts';
import { SelectionItems } from './SelectionItems.tsx';
import { Tree } from './Tree.tsx';
import './outliner.css';

// Placing things casts rays, whose code the first picture does not need.
const additions = (): Promise<typeof import('../../editor/additions.ts')> => import('../../editor/additions.ts');

const SEARCH_ID = 'outliner-search';

export const focusSearch = (): void => document.getElementById(SEARCH_ID)?.focus();

function entityItems(kinds: EntityKind[]): ReactNode {
  return kinds.map((kind) => (
    <MenuItem key={kind} icon={SCENE_ICONS[kind]} onSelect={async () => (await additions()).addEntity(kind)}>
      {titleOf(kind)}
    </MenuItem>
  ));
}

function AddMenu(): ReactNode {
  return (
    <Menu trigger={<IconButton icon={Plus} label="Add" />}>
      {LIGHT_TYPES.map((type) => (
        <MenuItem key={type} icon={SCENE_ICONS[type]} onSelect={async () => (await additions()).addLight(type)}>
          {titleOf(type)} light
        </MenuItem>
      ))}
      <MenuSeparator />
      {entityItems(PRIMITIVES)}
      <MenuSeparator />
      {entityItems(['group', 'mirror', 'particles'])}
      <MenuItem icon={SCENE_ICONS.camera} onSelect={async () => (await additions()).addCamera()}>
        Camera
      </MenuItem>
    </Menu>
  );
}

function SelectionButtons(): ReactNode {
  const nothing = useSelection(({ items }) => items.length === 0);
  return (
    <>
      <IconButton icon={Copy} label="Duplicate" disabled={nothing} onClick={pictureFirst(duplicateSelection)} />
      <IconButton icon={Trash2} label="Delete" disabled={nothing} onClick={pictureFirst(deleteSelection)} />
    </>
  );
}

export function Outliner(): ReactNode {
  const query = useOutliner((state) => state.query);
  const menuAt = useOutliner((state) => state.menuAt);
  return (
    <section className="pane" aria-label="Outliner">
      <div className="tabs-bar outliner-bar">
        <input
          id={SEARCH_ID}
          className="input grow"
          type="search"
          aria-label="Search the scene"
          placeholder="Search"
          value={query}
          onChange={({ target }) => searchOutliner(target.value)}
          onKeyDown={({ key }) => key === 'ArrowDown' && document.querySelector<HTMLElement>('[role=tree]')?.focus()}
        />
        <AddMenu />
        <SelectionButtons />
      </div>
      <Tree />
      {menuAt && (
        <ContextMenu label="Selection" at={menuAt} onClose={closeRowMenu}>
          <SelectionItems />
        </ContextMenu>
      )}
    </section>
  );
}
