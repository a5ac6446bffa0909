import { Keyboard, Redo2, SquareDashed, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { selectEverything } from '../../editor/arrange.ts';
import { redo, undo, useDocument } from '../../editor/document.ts';
import { showShortcuts } from '../../editor/layout.ts';
import { pictureFirst } from '../../session/pictureFirst.ts';
import { formatKeys, IconButton, Menu, MenuItem, MenuSeparator } from '../../ui/index.ts';
import { SelectionItems } from '../outliner/index.ts';

/** "Undo move", or a bare "Undo" when there is nothing to undo. */
function useStep(verb: 'Undo' | 'Redo'): { label: string; disabled: boolean } {
  const step = useDocument(({ past, future }) => (verb === 'Undo' ? past : future).at(-1)?.label);
  return { label: step ? `${verb} ${step[0].toLowerCase()}${step.slice(1)}` : verb, disabled: !step };
}

function EditItems(): ReactNode {
  const [back, forth] = [useStep('Undo'), useStep('Redo')];
  return (
    <>
      <MenuItem icon={Undo2} shortcut={formatKeys('$mod+Z')} disabled={back.disabled} onSelect={undo}>
        {back.label}
      </MenuItem>
      <MenuItem icon={Redo2} shortcut={formatKeys('$mod+Shift+Z')} disabled={forth.disabled} onSelect={redo}>
        {forth.label}
      </MenuItem>
      <MenuSeparator />
      <SelectionItems />
      <MenuItem icon={SquareDashed} shortcut={formatKeys('$mod+A')} onSelect={selectEverything}>
        Select all
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Keyboard} shortcut="?" onSelect={showShortcuts}>
        Keyboard and mouse
      </MenuItem>
    </>
  );
}

export function EditMenu(): ReactNode {
  return (
    <Menu trigger="Edit">
      <EditItems />
    </Menu>
  );
}

export function HistoryButtons(): ReactNode {
  return (
    <>
      <span className="divider" />
      <IconButton icon={Undo2} {...useStep('Undo')} shortcut={formatKeys('$mod+Z')} onClick={pictureFirst(undo)} />
      <IconButton
        icon={Redo2}
        {...useStep('Redo')}
        shortcut={formatKeys('$mod+Shift+Z')}
        onClick={pictureFirst(redo)}
      />
    </>
  );
}

export function HelpButton(): ReactNode {
  return <IconButton icon={Keyboard} label="Keyboard and mouse" shortcut="?" onClick={showShortcuts} />;
}
