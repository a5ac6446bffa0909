import { type Crowd, createCrowd } from './stage/crowd/crowd.ts';
import { createLevel, type Level } from './stage/level/level.ts';
import { LIGHTS } from './stage/setting.ts';
import { createSpheres, type Spheres } from './stage/spheres.ts';

export const NAMED_SCENES = ['distinct', 'level', 'crowd'] as const;
/** A number is that many spheres that share one mesh. In `distinct`, 1,000 each have their own. */
export type SceneName = number | (typeof NAMED_SCENES)[number];

/** What every contestant draws, in no engine's terms: right-handed, Y up, metres, degrees and linear RGB. */
export type Stage = Spheres | Level | Crowd;
export type SceneKind = Stage['kind'];

export const kindOf = (scene: SceneName): SceneKind => (scene === 'level' || scene === 'crowd' ? scene : 'spheres');

export function createStage(scene: SceneName, lightIds: string[]): Stage {
  const lights = LIGHTS.filter((light) => lightIds.includes(light.id));
  if (scene === 'level') return createLevel(lights);
  if (scene === 'crowd') return createCrowd(lights);
  return createSpheres(scene, lights);
}
