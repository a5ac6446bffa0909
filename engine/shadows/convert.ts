import { poseScene } from '../scene/pose.ts';
import type { Light, Scene, Settings } from '../scene/schema.ts';
import { sceneCoverage } from './coverage.ts';
import type { PlanLimits } from './plan.ts';
import { admitShadows } from './planner.ts';
import { rulesOf } from './rules/registry.ts';

/**
 * The scene under other rules, with the settings that come nearest to its present shadows: the same lights cast, at
 * about the same sizes, each fitted to the whole scene. `autoTune` refines them against the truth.
 */
export function convertScene(scene: Scene, rules: Settings['rules'], limits: Partial<PlanLimits> = {}): Scene {
  if (scene.settings.rules === rules) return scene;
  const before = admitShadows(scene, limits);
  const lights = scene.lights.map((light, index) => {
    const { reason } = before.lights[index];
    const enabled = light.enabled ? !reason || reason === 'out-of-view' : light.shadows.enabled;
    return enabled === light.shadows.enabled ? light : { ...light, shadows: { ...light.shadows, enabled } };
  });
  const switched: Scene = { ...scene, lights, settings: { ...scene.settings, rules } };
  const target = rulesOf(switched);
  const coverage = sceneCoverage(scene);
  return before.sources.reduce((converted, { id, resolution }) => {
    const posed = poseScene(converted);
    const light = posed.lights.find((each) => each.id === id) as Light;
    const sizes = target.mapSizes(posed, light, before.limits);
    const size = sizes.find((side) => side >= resolution) ?? sizes[sizes.length - 1];
    return target.fitted(converted, light, size, coverage);
  }, target.arrive?.(switched) ?? switched);
}
