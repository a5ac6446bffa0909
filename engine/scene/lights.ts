import type { Vec3 } from '../math/vectors.ts';
import { RADIANS, scaled } from '../math/vectors.ts';
import type { Light, Scene } from './schema.ts';

/** The enabled lights. A light's place among them is its submitted index, by which shaders name it. */
export const submittedLights = (scene: Pick<Scene, 'lights'>): Light[] => scene.lights.filter((light) => light.enabled);

/** How much light there is, and how it falls off across a spot's cone. */
export function lightOutput(light: Light, exposure: number): { radiance: Vec3; cosOuter: number; coneScale: number } {
  const cosOuter = Math.cos(light.outerAngle * RADIANS);
  return {
    radiance: scaled(light.color, light.intensity * exposure),
    cosOuter,
    // glTF's floor of 0.001 would dim a cone narrower than 2.6° even on its axis.
    coneScale: 1 / Math.max(Math.cos(light.innerAngle * RADIANS) - cosOuter, Math.min(0.001, (1 - cosOuter) / 4), 1e-7),
  };
}

export function withLight(scene: Scene, id: string, change: (light: Light) => Light): Scene {
  return { ...scene, lights: scene.lights.map((light) => (light.id === id ? change(light) : light)) };
}

export function withShadows(scene: Scene, id: string, changes: Partial<Light['shadows']>): Scene {
  return withLight(scene, id, (light) => ({ ...light, shadows: { ...light.shadows, ...changes } }));
}
