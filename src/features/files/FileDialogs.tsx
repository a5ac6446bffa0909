import type { ReactNode } from 'react';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { Dialog } from '../../ui/index.ts';
import { Sentences } from '../../ui/Sentences.tsx';
import { ReplayDialog } from '../bugReport/ReplayDialog.tsx';
import { ReportDialog } from '../bugReport/ReportDialog.tsx';
import { useReplay } from '../bugReport/replay.ts';
import { ExportDialog } from '../export/ExportDialog.tsx';
import { closeDialog, type FileDialog } from './dialogs.ts';
import { LinkDialog } from './LinkDialog.tsx';
import { RecentDialog } from './RecentDialog.tsx';

export default function FileDialogs({ dialog }: { dialog: FileDialog }): ReactNode {
  const replay = useReplay((state) => state.replay);
  switch (dialog.kind) {
    case 'recent':
      return <RecentDialog />;
    case 'export':
      return <ExportDialog />;
    case 'link':
      return <LinkDialog />;
    case 'report':
      return <ReportDialog />;
    case 'replay':
      return replay && <ReplayDialog {...replay} />;
    case 'list':
      return (
        <Dialog
          title={dialog.title}
          width={640}
          onClose={closeDialog}
          footer={<CopyButton text={dialog.items.join('\n')}>Copy</CopyButton>}
        >
          <Sentences label={dialog.title} items={dialog.items} />
        </Dialog>
      );
  }
}
