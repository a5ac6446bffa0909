import {
  Bug,
  Camera,
  Download,
  FilePlus,
  FileUp,
  FolderOpen,
  History,
  Link,
  PackagePlus,
  RefreshCw,
  Save,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { showDialog } from '../../editor/dialogs.ts';
import { useScene } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { saveSceneFile } from '../../storage/save.ts';
import { Button, formatKeys, Menu, MenuItem, MenuSeparator } from '../../ui/index.ts';
import { useBugReport } from '../bugReport/index.ts';
import { pickFiles } from './choose.ts';
import { newScene } from './open.ts';

export function FileMenu(): ReactNode {
  const isReport = useBugReport(({ replay }) => replay !== null);
  const hasImports = useScene(({ imports }) => imports.length > 0);
  return (
    <Menu trigger="File">
      <MenuItem icon={FilePlus} onSelect={newScene}>
        New scene
      </MenuItem>
      <MenuItem
        icon={FileUp}
        shortcut={formatKeys('$mod+O')}
        detail="A scene, a bug report, or a glTF, FBX, B3D or OBJ model"
        onSelect={() => pickFiles()}
      >
        Open…
      </MenuItem>
      <MenuItem icon={FolderOpen} onSelect={() => pickFiles(true)}>
        Open a folder…
      </MenuItem>
      <MenuItem
        icon={PackagePlus}
        detail="To this scene, where you are looking"
        onSelect={() => pickFiles(false, 'add')}
      >
        Add a model…
      </MenuItem>
      {hasImports && (
        <MenuItem
          icon={RefreshCw}
          detail="A changed model. Lights and tuning stay"
          onSelect={() => pickFiles(false, 'update')}
        >
          Import again…
        </MenuItem>
      )}
      <MenuItem icon={History} onSelect={() => showDialog({ kind: 'recent' })}>
        Recent scenes…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Save} shortcut={formatKeys('$mod+S')} onSelect={saveSceneFile}>
        Save to a file
      </MenuItem>
      <MenuItem icon={Camera} onSelect={() => showTab('compare')}>
        Snapshots and comparison
      </MenuItem>
      <MenuItem
        icon={Download}
        detail="Code for an engine, glTF or Markdown"
        onSelect={() => showDialog({ kind: 'export' })}
      >
        Export…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Link} onSelect={() => showDialog({ kind: 'link' })}>
        Share as a link…
      </MenuItem>
      <MenuItem icon={Bug} onSelect={() => showDialog({ kind: 'report' })}>
        Write a bug report…
      </MenuItem>
      {isReport && (
        <MenuItem icon={Bug} onSelect={() => showDialog({ kind: 'replay' })}>
          Show the opened report…
        </MenuItem>
      )}
    </Menu>
  );
}

export function ReportButton(): ReactNode {
  return (
    <Button icon={Bug} onClick={() => showDialog({ kind: 'report' })}>
      Bug report
    </Button>
  );
}
