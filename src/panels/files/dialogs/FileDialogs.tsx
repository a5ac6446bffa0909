import type { ReactNode } from 'react';
import { closeDialog, type FileDialog } from '../../../state/files/dialogs.ts';
import { useReplay } from '../../../state/files/replay.ts';
import { Dialog } from '../../../ui/index.ts';
import { CopyButton } from '../CopyButton.tsx';
import { Sentences } from '../Sentences.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { LinkDialog } from './LinkDialog.tsx';
import { RecentDialog } from './RecentDialog.tsx';
import { ReplayDialog } from './ReplayDialog.tsx';
import { ReportDialog } from './ReportDialog.tsx';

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
