import type { ShadowTexture } from '../../engine/index.ts';
import { displayName } from '../../engine/index.ts';
import { useSteadyPlan } from './steadyPlan.ts';

/** A retiring map may outlive its light, so the name falls back to the id. */
export function useLightNames(): (lightId: string) => string {
  const { lights } = useSteadyPlan().scene;
  return (id) => displayName(lights.find((light) => light.id === id) ?? { id, name: '' });
}

/** A texture goes by its light's name, unless several lights share it. */
export function textureName(
  { lightIds, holds }: Pick<ShadowTexture, 'lightIds' | 'holds'>,
  nameOf: (lightId: string) => string,
): string {
  return lightIds.length === 1 ? nameOf(lightIds[0]) : `${holds ? 'Maps' : 'Atlas'} of ${lightIds.length} lights`;
}
