import { create } from 'zustand';
import { type BugReport, DEBUG_VIEWS, type RenderOptions, type Scene } from '../../../engine/index.ts';
import { useDocument } from '../document.ts';
import { probeAt } from '../probe.ts';
import { setView, useView } from '../view.ts';
import { showDialog } from './dialogs.ts';

/** The last bug report that was opened, with its scene as it came. */
export interface Replay {
  documentId: string;
  scene: Scene;
  report: BugReport;
}

export const useReplay = create<{ replay: Replay | null }>(() => ({ replay: null }));

/** The options that the reporter's picture was drawn with. */
export function replayOptions({ size, view }: BugReport): RenderOptions {
  return {
    ...size,
    view: DEBUG_VIEWS.find((name) => name === view.name) ?? 'lit',
    viewLightId: view.lightId ?? undefined,
    viewCamera: view.camera ?? undefined,
    lookThrough: view.lookThrough ?? undefined,
    time: view.time,
  };
}

/** Puts the scene that was just opened under the reporter's limits and view, and shows the report. */
export function startReplay(scene: Scene, report: BugReport): void {
  const { documentId } = useDocument.getState();
  const { view, viewLightId, viewCamera = null, lookThrough, time } = replayOptions(report);
  const { profile, debugView } = useView.getState();
  setView({ profile: report.limits, debugView: view, viewLightId, viewCamera, lookThrough, time, playing: false });
  const { width, height } = report.size;
  for (const { x, y } of report.probes.slice(0, 1)) probeAt({ u: (x + 0.5) / width, v: (y + 0.5) / height });
  useReplay.setState({ replay: { documentId, scene, report } });
  showDialog({ kind: 'replay' });

  // The reporter's limits are for the reporter's scene alone.
  const stop = useDocument.subscribe((state) => {
    if (state.documentId === documentId) return;
    stop();
    if (useView.getState().profile === report.limits) setView({ profile, debugView });
  });
}
