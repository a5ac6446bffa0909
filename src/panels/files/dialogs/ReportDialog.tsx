import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { summarizeReport } from '../../../../engine/index.ts';
import { draftReport } from '../../../state/files/bugReport.ts';
import { closeDialog } from '../../../state/files/dialogs.ts';
import { inWorker } from '../../../state/files/inWorker.ts';
import { download, fileNameFor } from '../../../state/files/save.ts';
import { notifyError } from '../../../state/notices.ts';
import { Button, Checkbox, Dialog } from '../../../ui/index.ts';
import { CopyButton } from '../CopyButton.tsx';
import { useAsync } from '../useAsync.ts';

export function ReportDialog(): ReactNode {
  const { value: draft } = useAsync(draftReport);
  const [note, setNote] = useState('');
  const [identity, setIdentity] = useState(true);
  const report = draft && { ...draft.report, note, adapter: identity ? draft.report.adapter : null };
  const summary = report && summarizeReport(draft.scene, report);

  async function write(): Promise<void> {
    if (!report) return;
    try {
      download(fileNameFor('.shadowscope-report.zip'), await inWorker((jobs) => jobs.writeBundle(draft.scene, report)));
    } catch (error) {
      notifyError('Could not write the report', error);
    }
  }
  const footer = (
    <>
      <CopyButton text={summary}>Copy summary</CopyButton>
      <Button variant="primary" icon={Download} disabled={!report} onClick={write}>
        Download zip
      </Button>
    </>
  );
  return (
    <Dialog title="Write a bug report" width={860} onClose={closeDialog} footer={footer}>
      <textarea
        className="input files-note"
        aria-label="Note"
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <Checkbox label="The adapter’s identity" checked={identity} onChange={setIdentity} />
      <textarea className="input mono files-preview" aria-label="Summary" rows={14} readOnly value={summary ?? ''} />
    </Dialog>
  );
}
