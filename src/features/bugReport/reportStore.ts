import {
  type BugReport,
  DEBUG_VIEWS,
  probedPoint,
  reportedLimits,
  type Scene,
  screenshotOptions,
} from '../../../engine/index.ts';
import { showDialog } from '../../editor/dialogs.ts';
import { createSceneStore, onSceneSwitch } from '../../editor/sceneStore.ts';
import { setView } from '../../editor/view.ts';
import { probeWorldPoint } from '../probe/index.ts';

/** An opened bug report, and its scene before any edit. */
export interface Replay {
  scene: Scene;
  report: BugReport;
}

interface BugReportState {
  /** The report that the open scene came from, if any. */
  replay: Replay | null;
  /** The note of the report being written. It outlasts the dialog, so that leaving to probe a pixel loses no text. */
  note: string;
}

export const useBugReport = createSceneStore<BugReportState>(
  { replay: null, note: '' },
  { remember: ['replay', 'note'] },
);

export const setReportNote = (note: string): void => useBugReport.setState({ note });

/** Shows a report. Call it straight after opening its scene. */
export function startReplay(scene: Scene, report: BugReport): void {
  useBugReport.setState({ replay: { scene, report } });
  setView({ profile: reportedLimits(report), debugView: screenshotOptions(report, DEBUG_VIEWS).view ?? 'lit' });
  restoreViewpoint();
  showDialog({ kind: 'replay' });
}

/** Restores what the view does not remember for each scene: the reporter's camera, time and probe. */
function restoreViewpoint(): void {
  const { replay } = useBugReport.getState();
  if (!replay) return;
  const { viewLightId, viewCamera = null, lookThrough, time } = screenshotOptions(replay.report, DEBUG_VIEWS);
  setView({ viewLightId, viewCamera, lookThrough, time, playing: false });
  const point = probedPoint(replay.scene, replay.report);
  if (point) probeWorldPoint(point);
}

onSceneSwitch(restoreViewpoint);
