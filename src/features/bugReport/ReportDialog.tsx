import { Download } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { counted, formatBytes, listNames, summarizeReport, usedAssets } from '../../../engine/index.ts';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { closeDialog } from '../../editor/dialogs.ts';
import { forOpenScene } from '../../editor/sceneStore.ts';
import { useGpu } from '../../session/gpu.ts';
import { inWorker } from '../../storage/inWorker.ts';
import { download, fileNameFor } from '../../storage/save.ts';
import { Button, Callout, Checkbox, Dialog, Progress } from '../../ui/index.ts';
import { Sentences } from '../../ui/Sentences.tsx';
import { useAsync } from '../../ui/useAsync.ts';
import { Picture, Stage } from '../compare/index.ts';
import { useProbe } from '../probe/index.ts';
import { type Draft, draftReport, reduceDraft } from './bugReport.ts';
import { setReportNote, useBugReport } from './reportStore.ts';
import './bugReport.css';

function listContents({ scene, report }: Draft): string[] {
  const assets = Object.values(usedAssets(scene));
  const bytes = assets.reduce((sum, asset) => sum + asset.bytes.length, 0);
  const inScene = [
    counted(scene.lights.length, 'light'),
    counted(scene.entities.length, 'entity', 'entities'),
    ...(scene.shaders.length > 0 ? [counted(scene.shaders.length, 'shader')] : []),
    ...(assets.length > 0 ? [`${counted(assets.length, 'imported asset')} (${formatBytes(bytes)})`] : []),
  ];
  return [
    `The scene and its camera, with ${listNames(inScene)}`,
    report.adapterFound
      ? 'The adapter’s limits, the plan, diagnostics and the ledger’s history'
      : 'The plan, and why there is no adapter',
    ...(scene.page ? [`The address of the page that it was read from, ${scene.page.url}`] : []),
    ...(report.probes?.length ? ['What the probe found'] : []),
  ];
}

export function ReportDialog(): ReactNode {
  const [note, setNote] = useState(useBugReport((state) => state.note));
  const [withIdentity, setWithIdentity] = useState(true);
  const [withPicture, setWithPicture] = useState(true);
  const [withPagePicture, setWithPagePicture] = useState(true);
  const [withAllEntities, setWithAllEntities] = useState(true);
  const [writing, setWriting] = useState(false);
  const [writeError, setWriteError] = useState<string>();
  const probed = useProbe(({ result, status }) => (status === 'out-of-view' ? null : result));
  // The draft is made again if an adapter is found while the dialog is open.
  const hasAdapter = useGpu(({ adapter }) => adapter !== null);
  const whole = useAsync(useCallback((signal: AbortSignal) => draftReport(probed, signal), [probed, hasAdapter]));
  const chosen = useAsync(
    useCallback(
      async (signal: AbortSignal) => (whole.value && !withAllEntities ? reduceDraft(whole.value, signal) : whole.value),
      [whole.value, withAllEntities],
    ),
  );
  const busy = whole.pending || chosen.pending;
  const error = whole.error ?? chosen.error ?? writeError;
  const draft = busy ? undefined : chosen.value;
  const report = draft && {
    ...draft.report,
    note,
    adapter: withIdentity ? draft.report.adapter : null,
    browser: withIdentity ? draft.report.browser : undefined,
    screenshot: withPicture ? draft.report.screenshot : null,
    pagePicture: withPagePicture ? draft.report.pagePicture : undefined,
  };
  const summary = report && summarizeReport(draft.scene, report);
  const isProbed = !!whole.value?.probe;

  async function write(): Promise<void> {
    if (!report) return;
    setWriting(true);
    const clearNote = forOpenScene(() => setReportNote(''));
    try {
      download(fileNameFor('.shadowscope-report.zip'), await inWorker((jobs) => jobs.writeBundle(draft.scene, report)));
      clearNote();
      setWriteError(undefined);
    } catch (cause) {
      setWriteError((cause as Error).message);
    }
    setWriting(false);
  }

  const footer = (
    <>
      <span className="grow dim">Nothing is uploaded: attach the zip yourself.</span>
      <CopyButton text={summary}>Copy summary</CopyButton>
      <Button variant="primary" icon={Download} disabled={!report || writing} onClick={write}>
        Download zip
      </Button>
    </>
  );
  return (
    <Dialog title="Write a bug report" width={900} onClose={closeDialog} footer={footer}>
      <div className="dialog-columns report-columns">
        <section className="stack" aria-label="What goes in">
          <h3>What goes in</h3>
          {draft && <Sentences label="Always" items={listContents(draft)} />}
          <fieldset className="stack" aria-label="You can leave out">
            <Checkbox label="The adapter’s and browser’s identity" checked={withIdentity} onChange={setWithIdentity} />
            <Checkbox
              label="Entities that do not affect the probed pixel"
              checked={withAllEntities}
              disabled={!isProbed}
              onChange={setWithAllEntities}
            />
            <Checkbox label="The screenshot" checked={withPicture} onChange={setWithPicture} />
            {whole.value?.report.pagePicture && (
              <Checkbox label="The page’s own picture" checked={withPagePicture} onChange={setWithPagePicture} />
            )}
          </fieldset>
          {whole.value && !isProbed && (
            <p className="dim">To leave entities out, first probe the pixel that looks wrong: press P and click it.</p>
          )}
          {busy && <Progress label="Drawing the report’s picture" />}
          {error && <Callout tone="error">{error}</Callout>}
          {draft?.picture && withPicture && (
            <Stage image={draft.picture} probed={draft.probe ?? undefined}>
              <Picture image={draft.picture} label="The report’s screenshot" />
            </Stage>
          )}
        </section>
        <div className="stack">
          <h3>Your note</h3>
          <textarea
            className="input dialog-note"
            aria-label="Your note"
            placeholder="What looks wrong, and what did you expect?"
            rows={3}
            autoFocus
            value={note}
            onChange={({ target }) => {
              setNote(target.value);
              setReportNote(target.value);
            }}
          />
          <h3>Summary, to paste into a tracker</h3>
          <textarea className="input mono dialog-preview" aria-label="Summary" readOnly value={summary ?? ''} />
        </div>
      </div>
    </Dialog>
  );
}
