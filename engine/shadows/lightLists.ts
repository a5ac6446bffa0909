import { type Bounds, boundsCentre, distanceToBounds } from '../math/bounds.ts';
import { distance } from '../math/vectors.ts';
import type { Light, Scene } from '../scene/schema.ts';
import type { Plan } from './plan.ts';

/** Lights by submitted index, that is, by their place among the enabled lights. */
export interface LightList {
  /** Nearest first. Empty under the `submitted` policy, which has no such list. */
  nearby: number[];
  /** What the entity's shader receives, in order. */
  sent: number[];
}

export const submittedLights = (scene: Pick<Scene, 'lights'>): Light[] => scene.lights.filter((light) => light.enabled);

/** Returns the function from an entity's world box to its lights, so that only the entities asked about cost anything. */
export function lightLister(scene: Scene, plan: Pick<Plan, 'sources'>): (box: Bounds) => LightList {
  const { lightPolicy, lightsPerEntity } = scene.settings;
  const lights = submittedLights(scene);
  if (lightPolicy === 'submitted') return () => ({ nearby: [], sent: [...lights.keys()] });
  const sources = plan.sources.map(({ id }) => lights.findIndex((light) => light.id === id));
  const isSource = (index: number): boolean => sources.includes(index);
  const isOther = (index: number): boolean => !isSource(index);

  return (box) => {
    const nearby = nearbyLights(lights, box);
    if (lightPolicy === 'nearest-camera-first') {
      return { nearby, sent: [...sources, ...nearby.filter(isOther)].slice(0, lightsPerEntity) };
    }
    const kept = nearby.slice(0, lightsPerEntity);
    return { nearby, sent: [...kept.filter(isSource), ...kept.filter(isOther)] };
  };
}

function nearbyLights(lights: readonly Light[], box: Bounds): number[] {
  const centre = boundsCentre(box);
  const found: { index: number; gap: number }[] = [];
  lights.forEach((light, index) => {
    if (light.type === 'directional') found.push({ index, gap: -1 });
    else if (distanceToBounds(box, light.position) <= light.range)
      found.push({ index, gap: distance(light.position, centre) });
  });
  return found.sort((a, b) => a.gap - b.gap).map(({ index }) => index);
}
