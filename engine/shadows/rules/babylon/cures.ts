import { displayName } from '../../../scene/fields.ts';
import { submittedLights, withLight } from '../../../scene/lights.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatBytes } from '../../../text/format.ts';
import type { PlanLimits } from '../../plan.ts';
import type { Cure } from '../../remedy.ts';
import { MAX_SAFE_LIGHTS } from './diagnostics.ts';
import { changedScene, texelBytes, viewCount } from './generator.ts';
import { MAX_SIMULTANEOUS_LIGHTS } from './settings.ts';

export const mapBytes = (light: Light, side: number): number => side ** 2 * viewCount(light) * texelBytes(light);

export function cures(scene: Scene, { maxTextureDimension2D }: PlanLimits, lightId: string): Cure[] {
  const light = scene.lights.find(({ id }) => id === lightId);
  if (!light?.enabled) return [];
  const reached = listingCures(scene, light);
  if (reached.length > 0) return reached;
  if (!light.shadows.enabled) {
    const effect = `It takes ${formatBytes(mapBytes(light, light.shadows.babylon.mapSize))}.`;
    const apply = (now: Scene): Scene =>
      withLight(now, lightId, (lamp) => ({ ...lamp, shadows: { ...lamp.shadows, enabled: true } }));
    return [{ label: 'Give it a shadow generator', effect, losers: [], apply }];
  }
  if (light.shadows.babylon.mapSize <= maxTextureDimension2D) return [];
  const apply = (now: Scene): Scene => changedScene(now, lightId, { mapSize: maxTextureDimension2D });
  return [
    { label: `Set mapSize to ${maxTextureDimension2D}`, effect: 'The adapter can make that.', losers: [], apply },
  ];
}

/** For a light that comes after `maxSimultaneousLights`. */
export function listingCures(scene: Scene, { id }: Light): Cure[] {
  const submitted = submittedLights(scene);
  const needed = submitted.findIndex((light) => light.id === id) + 1;
  const { maxSimultaneousLights } = scene.settings.babylon;
  if (needed <= maxSimultaneousLights) return [];
  const last = submitted[maxSimultaneousLights - 1];
  const raise: Cure = {
    label: `Set maxSimultaneousLights to ${needed}`,
    effect: `On every material. ${needed > MAX_SAFE_LIGHTS ? `Many GPUs stop at ${MAX_SAFE_LIGHTS}.` : 'The glTF loader raises it only for the lights that exist as it finishes.'}`,
    losers: [],
    apply: (now) => ({ ...now, settings: { ...now.settings, babylon: { maxSimultaneousLights: needed } } }),
  };
  const reorder: Cure = {
    label: `Create it before ${displayName(last)}`,
    effect: `${displayName(last)} then lights nothing.`,
    losers: last.shadows.enabled ? [last.id] : [],
    apply: (now) => ({
      ...now,
      lights: now.lights.flatMap((light) =>
        light.id === last.id ? [...now.lights.filter((each) => each.id === id), light] : light.id === id ? [] : [light],
      ),
    }),
  };
  return needed <= MAX_SIMULTANEOUS_LIGHTS ? [raise, reorder] : [reorder];
}
