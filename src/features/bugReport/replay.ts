import {
  type BugReport,
  DEBUG_VIEWS,
  probedPoint,
  reportedLimits,
  type Scene,
  screenshotOptions,
} from '../../../engine/index.ts';
import { createSceneStore, onSceneSwitch } from '../../editor/sceneStore.ts';
import { setView } from '../../editor/view.ts';
import { showDialog } from '../files/dialogs.ts';
import { probeWorldPoint } from '../probe/probe.ts';

/** An opened bug report, and its scene before any edit. */
export interface Replay {
  scene: Scene;
  report: BugReport;
}

/** The report that the open scene came from, if any. */
export const useReplay = createSceneStore<{ replay: Replay | null }>({ replay: null }, { remember: ['replay'] });

/** Shows a report. Call it straight after opening its scene. */
export function startReplay(scene: Scene, report: BugReport): void {
  useReplay.setState({ replay: { scene, report } });
  setView({ profile: reportedLimits(report), debugView: screenshotOptions(report, DEBUG_VIEWS).view ?? 'lit' });
  restoreViewpoint();
  showDialog({ kind: 'replay' });
}

/** Restores what the view does not remember for each scene: the reporter's camera, time and probe. */
function restoreViewpoint(): void {
  const { replay } = useReplay.getState();
  if (!replay) return;
  const { viewLightId, viewCamera = null, lookThrough, time } = screenshotOptions(replay.report, DEBUG_VIEWS);
  setView({ viewLightId, viewCamera, lookThrough, time, playing: false });
  const point = probedPoint(replay.scene, replay.report);
  if (point) probeWorldPoint(point);
}

onSceneSwitch(restoreViewpoint);
