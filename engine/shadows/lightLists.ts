import { type Bounds, boundsCentre, distanceToBounds } from '../math/bounds.ts';
import { distance } from '../math/vectors.ts';
import { submittedLights } from '../scene/lights.ts';
import { poseScene } from '../scene/pose.ts';
import type { Light, Scene } from '../scene/schema.ts';
import type { Admission, ShadowScene } from './plan.ts';
import { rulesOf } from './rules/registry.ts';

/** Lights by submitted index, that is, by their place among the enabled lights. */
export interface LightList {
  /** Nearest first. Empty where every entity gets every light. */
  nearby: number[];
  /** What the entity's shader receives, in order. */
  sent: number[];
}

/**
 * How each entity's lights are chosen. It is compared field by field to tell when lists are stale, so `arrange` must be
 * a top-level function.
 */
export interface LightListRule {
  /** An instance holds eight entries. In a longer list, each later entry must be its own place in the list. */
  maxLength: number;
  /** The submitted index of each source, in rank order. */
  sources: number[];
  arrange(nearby: number[], rule: LightListRule): number[];
}

/** Returns the function from an entity's world box to its lights, so that only the entities asked about cost anything. */
export function lightLister(scene: ShadowScene, plan: Pick<Admission, 'sources'>): (box: Bounds) => LightList {
  const lights = submittedLights(scene);
  const rule = rulesOf(scene).lightLists(scene, plan.sources);
  return (box) => listLights(lights, rule, box);
}

/** Whether some entities may get fewer than all the lights. */
export const cutsLists = (scene: Scene): boolean => rulesOf(scene).lightLists(poseScene(scene), []) !== null;

function listLights(lights: readonly Light[], rule: LightListRule | null, box: Bounds): LightList {
  if (!rule) return { nearby: [], sent: [...lights.keys()] };
  const nearby = nearbyLights(lights, box);
  return { nearby, sent: rule.arrange(nearby, rule) };
}

/** The lights that reach a box, nearest first. */
export function nearbyLights(lights: readonly Light[], box: Bounds): number[] {
  const centre = boundsCentre(box);
  const found: { index: number; gap: number }[] = [];
  lights.forEach((light, index) => {
    if (light.type === 'directional') found.push({ index, gap: -1 });
    else if (distanceToBounds(box, light.position) <= light.range)
      found.push({ index, gap: distance(light.position, centre) });
  });
  return found.sort((a, b) => a.gap - b.gap).map(({ index }) => index);
}
