import type { TruthCause } from '../../../analysis/truth/marks.ts';
import type { LightTruth } from '../../../analysis/truth/traceTruth.ts';
import { withShadows } from '../../../scene/lights.ts';
import type { Light, Scene, Settings } from '../../../scene/schema.ts';
import type { PlanLimits } from '../../plan.ts';
import { admitLights } from './admit.ts';
import { admissionCures } from './cures.ts';
import { MAP_RESOLUTIONS } from './settings.ts';

/** One edit that goes to the root of a cause. */
export interface Remedy {
  label: string;
  /** What it costs other lights, if it can cost them anything. */
  effect?: string;
  apply(scene: Scene): Scene;
}

/** The cascades reach this much past the furthest shadow, which keeps it out of the last one's fade. */
const HEADROOM = 1.25;

/** `tune` where the biases are to blame, since only a sweep can say what they should be. Null where no setting helps. */
export function remedyFor(
  scene: Scene,
  limits: PlanLimits,
  truth: LightTruth,
  cause: TruthCause,
): Remedy | 'tune' | null {
  const { settings } = scene;
  const light = scene.lights.find(({ id }) => id === truth.lightId);
  if (!light) return null;
  const reach = Math.min(Number((truth.furthestShadow * HEADROOM).toPrecision(2)), scene.camera.far);
  const cascaded = light.type === 'directional';
  const distance = (verb: string): Remedy =>
    changeSettings(`${verb} the shadow distance to ${reach} m`, { shadowDistance: reach });

  switch (cause) {
    case 'acne':
      return settings.receiverPlaneBias
        ? 'tune'
        : changeSettings('Turn on receiver-plane bias', { receiverPlaneBias: true });
    case 'detached':
      return 'tune';
    case 'leak':
      if (light.type === 'point' && !settings.seamMargin)
        return changeSettings('Turn on the seam margin', { seamMargin: true });
      return settings.casterSide === 'both' ? 'tune' : changeSettings('Cast from both sides', { casterSide: 'both' });
    case 'texels':
      if (cascaded && reach > 0 && reach * 2 < Math.min(settings.shadowDistance, scene.camera.far))
        return distance('Shorten');
      return admissionCures(scene, limits, light.id).at(0) ?? largerMap(scene, limits, light);
    case 'range':
      return cascaded && reach > settings.shadowDistance ? distance('Extend') : null;
    case 'no-map':
      return admissionCures(scene, limits, light.id).at(0) ?? null;
  }
}

function changeSettings(label: string, changes: Partial<Settings>): Remedy {
  return { label, apply: (scene) => ({ ...scene, settings: { ...scene.settings, ...changes } }) };
}

/** Twice the resolution, if it fits with no light losing by it. */
function largerMap(scene: Scene, limits: PlanLimits, { id }: Light): Remedy | null {
  const before = admitLights(scene, limits).lights;
  const held = before.find((verdict) => verdict.id === id)?.resolution ?? 0;
  const resolution = MAP_RESOLUTIONS.find((size) => size === held * 2);
  if (!resolution) return null;
  const apply = (current: Scene): Scene => withShadows(current, id, { resolution });
  const fits = admitLights(apply(scene), limits).lights.every(
    (verdict, i) => verdict.resolution >= (verdict.id === id ? resolution : before[i].resolution),
  );
  return fits ? { label: `Raise the resolution to ${resolution}`, apply } : null;
}
