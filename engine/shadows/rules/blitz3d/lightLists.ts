import { submittedLights } from '../../../scene/lights.ts';
import type { LightListRule } from '../../lightLists.ts';
import type { LightVerdict, ShadowScene } from '../../plan.ts';

export function lightListRule(scene: ShadowScene, sources: LightVerdict[]): LightListRule | null {
  const { lightPolicy, lightsPerEntity } = scene.settings;
  if (lightPolicy === 'submitted') return null;
  const lights = submittedLights(scene);
  return {
    maxLength: lightsPerEntity,
    sources: sources.map(({ id }) => lights.findIndex((light) => light.id === id)),
    arrange: lightPolicy === 'nearest-camera-first' ? sourcesFirst : nearestFirst,
  };
}

/** Ogre 1.x: every source, whether it reaches the entity or not, and then the nearby lights. */
function sourcesFirst(nearby: number[], { sources, maxLength }: LightListRule): number[] {
  return [...sources, ...nearby.filter((index) => !sources.includes(index))].slice(0, maxLength);
}

/** Ogre 2.x: the nearest lights, with the sources among them moved to the front. */
function nearestFirst(nearby: number[], { sources, maxLength }: LightListRule): number[] {
  const kept = nearby.slice(0, maxLength);
  return [...kept.filter((index) => sources.includes(index)), ...kept.filter((index) => !sources.includes(index))];
}
