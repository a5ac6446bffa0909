import {
  type Audit,
  type AuditFinding,
  DEFAULT_CAMERA,
  type LevelTuning,
  type Scene,
  withoutPose,
} from '../../../engine/index.ts';
import { createSceneStore, onSceneSwitch } from '../../editor/sceneStore.ts';
import type { Measured } from '../../session/measured.ts';

export interface AuditState {
  /** What the next audit or tuning covers. */
  scope: { maxViews: number; over: 'now' | 'clip' | 'day' };
  running: { label: string; progress: number; cancel(): void } | null;
  audit: Measured<Audit> | null;
  /** The finding that was last flown to. */
  chosen: AuditFinding | null;
  tuning: Measured<LevelTuning> | null;
  error: string | null;
}

export const useAudit = createSceneStore<AuditState>(
  { scope: { maxViews: 200, over: 'now' }, running: null, audit: null, chosen: null, tuning: null, error: null },
  { keep: ['running'] },
);

export function setScope(changes: Partial<AuditState['scope']>): void {
  useAudit.setState(({ scope }) => ({ scope: { ...scope, ...changes } }));
}

/** Going to a finding moves the camera and the clock, so neither outdates an audit. */
export function anywhereAnyTime(posed: Scene): Scene {
  const { camera, animation, ...scene } = withoutPose(posed);
  const { position, target, roll, height, projection } = DEFAULT_CAMERA;
  return {
    ...scene,
    camera: { ...camera, position, target, roll, height, projection },
    animation: { ...animation, time: null, day: { ...animation.day, hour: null, orbit: null } },
  };
}

onSceneSwitch(() => useAudit.getState().running?.cancel());
