import type { Scene } from '../scene/schema.ts';
import type { PlanLimits } from './plan.ts';
import { rulesOf } from './rules/registry.ts';

export interface Cure {
  /** What to do: "Raise the limit to 4". */
  label: string;
  /** What comes of it: "Lamp B loses its shadow." */
  effect: string;
  /** The ids of the sources whose maps shrink or go. */
  losers: string[];
  apply(scene: Scene): Scene;
}

/** The smallest changes that give an omitted light maps, or a reduced one its full size. */
export function findCures(scene: Scene, limits: PlanLimits, lightId: string): Cure[] {
  return rulesOf(scene).cures(scene, limits, lightId);
}
