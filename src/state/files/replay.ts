import { create } from 'zustand';
import { type BugReport, DEBUG_VIEWS, type Scene, screenshotOptions } from '../../../engine/index.ts';
import { useDocument } from '../document.ts';
import { probeAt } from '../probe.ts';
import { setView, useView, type ViewState } from '../view.ts';
import { showDialog } from './dialogs.ts';

/** A bug report that was opened, with its scene as it came. */
export interface Replay {
  documentId: string;
  scene: Scene;
  report: BugReport;
}

/** That of the open document. */
export const useReplay = create<{ replay: Replay | null }>(() => ({ replay: null }));

const replays = new Map<string, Replay>();
let ownView: Partial<ViewState> = {};

/** Shows a report. Call it straight after opening its scene. */
export function startReplay(scene: Scene, report: BugReport): void {
  const { documentId } = useDocument.getState();
  replays.set(documentId, { documentId, scene, report });
  showDialog({ kind: 'replay' });
}

/** The reporter's limits and view hold for the reporter's scene alone, however it is left or returned to. */
function enter(documentId: string): void {
  const left = useReplay.getState().replay;
  const replay = replays.get(documentId) ?? null;
  useReplay.setState({ replay });
  if (left && useView.getState().profile === left.report.limits) setView(ownView);
  if (!replay) return;

  const { profile, debugView } = useView.getState();
  ownView = { profile, debugView };
  const { limits, size, probes } = replay.report;
  const {
    view = 'lit',
    viewLightId,
    viewCamera = null,
    lookThrough,
    time,
  } = screenshotOptions(replay.report, DEBUG_VIEWS);
  setView({ profile: limits, debugView: view, viewLightId, viewCamera, lookThrough, time, playing: false });
  for (const { x, y } of probes.slice(0, 1)) probeAt({ u: (x + 0.5) / size.width, v: (y + 0.5) / size.height });
}

useDocument.subscribe(({ documentId }, before) => {
  // After the listeners that reset the view for a new document.
  if (documentId !== before.documentId) queueMicrotask(() => enter(useDocument.getState().documentId));
});
