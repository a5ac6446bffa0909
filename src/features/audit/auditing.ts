import {
  AUDIT_SIZE,
  type Audit,
  type AuditFinding,
  type AuditOptions,
  auditLevel,
  auditPage,
  type Renderer,
  type Scene,
  sunOf,
  tuneLevel,
} from '../../../engine/index.ts';
import { setHour, setTime } from '../../editor/clock.ts';
import { edit, getScene } from '../../editor/document.ts';
import { glideTo } from '../../editor/travel.ts';
import { getViewCamera, moveSceneCamera, setView, stopMotion } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { type Conditions, getConditions, Measured } from '../../session/measured.ts';
import { withRenderer } from '../../session/stills.ts';
import { download, fileNameFor } from '../../storage/save.ts';
import { type AuditState, anywhereAnyTime, useAudit } from './audit.ts';

const SOFTWARE_SIZE = { width: 256, height: 144 };

/** What a scene can be stepped through. */
export const canStep = (scene: Scene, over: AuditState['scope']['over']): boolean =>
  over === 'now' || (over === 'clip' ? scene.animation.clips.length > 0 : !!sunOf(scene));

type Job = (renderer: Renderer, conditions: Conditions, options: AuditOptions) => Promise<Partial<AuditState>>;

/** It has a renderer of its own, so the viewport stays free. One runs at a time. */
async function run(label: string, job: Job): Promise<void> {
  useAudit.getState().running?.cancel();
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => {
    if (signal.aborted) return;
    controller.abort();
    useAudit.setState({ running: null });
  };
  const onProgress = (progress: number): void => {
    if (!signal.aborted) useAudit.setState({ running: { label, progress, cancel } });
  };
  const conditions = getConditions();
  const { maxViews, over } = useAudit.getState().scope;
  const options = {
    ...(useGpu.getState().adapter?.software ? SOFTWARE_SIZE : AUDIT_SIZE),
    ...{ maxViews, signal, onProgress },
    over: over !== 'now' && canStep(conditions.scene, over) ? over : undefined,
  };
  useAudit.setState({ error: null });
  onProgress(0);
  const found = await withRenderer(conditions.limits, (renderer) => job(renderer, conditions, options), signal).catch(
    (error: Error) => ({ error: error.message }),
  );
  if (!signal.aborted) useAudit.setState(found);
  cancel();
}

export function runAudit(): void {
  void run('Auditing', async (renderer, conditions, options) => {
    const audit = await auditLevel(renderer, conditions.scene, { ...options, pictures: true });
    return { audit: new Measured(audit, conditions, anywhereAnyTime), chosen: null, tuning: null };
  });
}

export function tuneAllViews(): void {
  void run('Tuning', async (renderer, conditions, options) => {
    const tuning = await tuneLevel(renderer, conditions.scene, options);
    return { tuning: new Measured(tuning, conditions, anywhereAnyTime), chosen: null };
  });
}

/** Stands where the finding's view did, at its moment, and faces the fault. The camera keeps its own field of view. */
export function goToFinding({ scene }: Audit, finding: AuditFinding): void {
  const { camera, moment } = finding.view;
  // Only the scene's own camera drives the shadows.
  stopMotion();
  setView({ viewCamera: null, lookThrough: undefined });
  setTime(moment.time ?? scene.animation.time);
  setHour(moment.hour ?? scene.animation.day.hour);
  const { projection, position, roll, height } = camera;
  if (getScene().camera.projection !== projection)
    edit('Change the projection', (now) => ({ ...now, camera: { ...now.camera, projection } }));
  moveSceneCamera({ ...getViewCamera(), roll, height });
  glideTo({ position, target: projection === 'perspective' ? finding.position : camera.target });
  useAudit.setState({ chosen: finding });
}

export function savePage(audit: Audit): void {
  download(fileNameFor('.audit.html'), auditPage(audit, audit.scene.name || 'the scene'));
}
