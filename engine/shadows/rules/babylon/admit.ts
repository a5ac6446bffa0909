import { submittedLights } from '../../../scene/lights.ts';
import type { Light } from '../../../scene/schema.ts';
import type { LightListRule } from '../../lightLists.ts';
import { type Allocation, type LightVerdict, MIB, type PlanLimits, type ShadowScene } from '../../plan.ts';
import { packMaps } from '../common/packing.ts';
import { texelBytes, viewCount } from './generator.ts';

/** The enabled lights that come after `maxSimultaneousLights`, and so reach no mesh. */
export const droppedLights = (scene: Pick<ShadowScene, 'settings'> & { lights: Light[] }): Light[] =>
  submittedLights(scene).slice(scene.settings.babylon.maxSimultaneousLights);

/** Every enabled light with a generator has its map drawn, even one that no mesh takes. */
export function admit(scene: ShadowScene, limits: PlanLimits): Allocation {
  const dropped = new Set(droppedLights(scene));
  const budgetBytes = Math.floor(scene.settings.budgetMiB * MIB);
  let [rank, allocatedBytes] = [0, 0];
  const lights = scene.lights.map((light): LightVerdict => {
    const { id, enabled, shadows } = light;
    const illuminates = enabled && !dropped.has(light);
    if (!enabled || !shadows.enabled) {
      const reason = enabled ? 'shadows-off' : 'disabled';
      return {
        id,
        illuminates,
        status: 'omitted',
        rank: null,
        reason,
        resolution: 0,
        layers: 0,
        bytes: 0,
        request: null,
      };
    }
    const { mapSize } = shadows.babylon;
    const resolution = Math.min(mapSize, limits.maxTextureDimension2D);
    const layers = viewCount(light);
    const bytes = resolution ** 2 * layers * texelBytes(light);
    const request = { resolution: mapSize, layers, bytesLeft: Math.max(budgetBytes - allocatedBytes, 0) };
    allocatedBytes += bytes;
    const status = resolution < mapSize ? 'reduced' : 'admitted';
    return { id, illuminates, status, rank: ++rank, reason: null, resolution, layers, bytes, request };
  });
  const sources = lights.filter(({ reason }) => !reason);
  const maps = sources.map(({ id, resolution, layers, bytes }) => ({
    ...{ id, lightIds: [id], layers, bytes },
    ...{ width: resolution, height: resolution },
  }));
  const sourceIds = sources.map(({ id }) => id);
  return { budgetBytes, allocatedBytes, lights, sources, ...packMaps(maps, sourceIds) };
}

/** Every mesh takes the same first lights, whether they reach it or not. */
export function lightLists(scene: ShadowScene): LightListRule | null {
  if (droppedLights(scene).length === 0) return null;
  return { maxLength: scene.settings.babylon.maxSimultaneousLights, sources: [], arrange: firstLights };
}

function firstLights(_nearby: number[], { maxLength }: LightListRule): number[] {
  return Array.from({ length: maxLength }, (_, index) => index);
}
