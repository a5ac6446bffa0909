import { displayName } from '../../../engine/index.ts';
import type { Planned } from '../../session/steadyPlan.ts';

/**
 * The indices of the lights to list: the candidates by rank, then the other lights that ask for a shadow, and last
 * those that are switched off or have their shadows off. The last two groups are in scene order.
 */
export function listedLights({ scene, plan }: Planned, query: string): number[] {
  const sought = query.trim().toLowerCase();
  const sortKey = (index: number): number => {
    const { enabled, shadows } = scene.lights[index];
    return plan.lights[index].rank ?? plan.lights.length + (enabled && shadows.enabled ? 1 : 2);
  };
  return [...scene.lights.keys()]
    .filter((index) => displayName(scene.lights[index]).toLowerCase().includes(sought))
    .sort((a, b) => sortKey(a) - sortKey(b));
}
