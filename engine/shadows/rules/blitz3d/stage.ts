import { clamp } from '../../../math/vectors.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { maxShadowLights } from './settings.ts';

/** The default depth bias suits a scene about this many metres across. */
const USUAL_SIZE = 10;

/** Gives as many of a model's lights shadows as the policy allows, with the cascades and the bias scaled to it. */
export function stageShadows(scene: Scene, { size, reach }: { size: number; reach: number }): Scene {
  const { settings, lights } = scene;
  const scaleBias = (light: Light): Light => {
    const depthBias = Number(((light.shadows.depthBias * size) / USUAL_SIZE).toPrecision(3));
    return { ...light, shadows: { ...light.shadows, depthBias: clamp(depthBias, 1e-12, 1e6) } };
  };
  const shadowLightLimit = Math.min(lights.length, maxShadowLights(settings.lightPolicy));
  return {
    ...scene,
    settings: { ...settings, shadowLightLimit, shadowDistance: reach },
    lights: lights.map(scaleBias),
  };
}
