import type { ReactNode } from 'react';
import { CopyButton } from '../editor/CopyButton.tsx';
import { closeDialog, type OpenDialog } from '../editor/dialogs.ts';
import { ReplayDialog } from '../features/bugReport/ReplayDialog.tsx';
import { ReportDialog } from '../features/bugReport/ReportDialog.tsx';
import { useBugReport } from '../features/bugReport/reportStore.ts';
import { ExportDialog } from '../features/export/ExportDialog.tsx';
import { LinkDialog } from '../features/files/LinkDialog.tsx';
import { ModelDialog } from '../features/files/ModelDialog.tsx';
import { RecentDialog } from '../features/files/RecentDialog.tsx';
import { Dialog } from '../ui/index.ts';
import { Sentences } from '../ui/Sentences.tsx';

export default function Dialogs({ dialog }: { dialog: OpenDialog }): ReactNode {
  const replay = useBugReport((state) => state.replay);
  switch (dialog.kind) {
    case 'recent':
      return <RecentDialog />;
    case 'export':
      return <ExportDialog />;
    case 'link':
      return <LinkDialog />;
    case 'model':
      return <ModelDialog model={dialog.model} />;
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
