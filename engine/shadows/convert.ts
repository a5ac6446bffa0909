import { type Posed, poseScene } from '../scene/pose.ts';
import type { Light, Scene, Settings } from '../scene/schema.ts';
import { sceneCoverage } from './coverage.ts';
import { DEFAULT_ASPECT, type PlanLimits, type ShadowView } from './plan.ts';
import { planShadows } from './planner.ts';
import { rulesOf } from './rules/registry.ts';
import type { FormerShadow } from './rules/shadowRules.ts';
import { mapScale } from './scale.ts';

/** The side of map for a light that has none to compare with. */
const UNSEEN_MAP_SIZE = 512;

/**
 * The scene under other rules, with the settings that come nearest to its present shadows: the same lights cast, at
 * about the same sizes, each fitted to the whole scene. `autoTune` refines them against the truth.
 * `aspect` is the picture's width over its height.
 */
export function convertScene(
  scene: Scene,
  rules: Settings['rules'],
  limits: Partial<PlanLimits> = {},
  { aspect = DEFAULT_ASPECT } = {},
): Scene {
  if (scene.settings.rules === rules) return scene;
  const before = planShadows(scene, limits, { aspect });
  const lights = scene.lights.map((light, index) => {
    const { reason } = before.lights[index];
    const enabled = light.enabled ? !reason || reason === 'out-of-view' : light.shadows.enabled;
    return enabled === light.shadows.enabled ? light : { ...light, shadows: { ...light.shadows, enabled } };
  });
  const switched: Scene = { ...scene, lights, settings: { ...scene.settings, rules } };
  const target = rulesOf(switched);
  const coverage = sceneCoverage(scene, aspect);
  // A light that is out of view has no map now, but casts under the new rules.
  const unseen = before.lights.filter(({ reason }) => reason === 'out-of-view');
  const casting = [...before.sources, ...unseen.map(({ id }) => ({ id, resolution: UNSEEN_MAP_SIZE }))];
  return casting.reduce((converted, { id, resolution }, index) => {
    const posed = poseScene(converted);
    const light = posedLight(converted, id);
    const sizes = target.mapSizes(posed, light, before.limits, aspect);
    const size = sizes.find((side) => side >= resolution) ?? sizes[sizes.length - 1];
    const fitted = target.fitted(converted, light, size, coverage);
    if (index >= before.sources.length) return fitted;
    return target.imitate?.(fitted, posedLight(fitted, id), formerShadow(scene, id, before.views[index])) ?? fitted;
  }, target.arrive?.(switched) ?? switched);
}

const posedLight = (scene: Scene, id: string): Posed<Light> =>
  poseScene(scene).lights.find((light) => light.id === id) as Posed<Light>;

function formerShadow(scene: Scene, id: string, views: ShadowView[]): FormerShadow {
  const [rules, posed, light] = [rulesOf(scene), poseScene(scene), posedLight(scene, id)];
  const scale = mapScale(posed.camera, light, views);
  const { filter, bias } = rules.lookupSettings(posed, light, scale.texelSize, scale);
  return { casting: rules.casting(posed, light), filter, depthMetres: bias.depthMetres };
}
