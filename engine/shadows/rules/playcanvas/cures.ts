import { displayName } from '../../../scene/fields.ts';
import { withShadows } from '../../../scene/lights.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatBytes, listNames } from '../../../text/format.ts';
import type { PlanLimits } from '../../plan.ts';
import type { Cure } from '../../remedy.ts';
import { admit, atlasLights } from './admit.ts';
import { withLighting, withShadow } from './edits.ts';
import { atlasSlots } from './layout.ts';

interface Step {
  words: string;
  apply(scene: Scene): Scene;
}

/** One edit that takes away everything between a light and a map of its full size. */
export function cures(scene: Scene, limits: PlanLimits, lightId: string, aspect: number): Cure[] {
  const light = scene.lights.find(({ id }) => id === lightId);
  const steps = light?.enabled ? stepsFor(scene, light, limits) : [];
  if (steps.length === 0) return [];
  const apply = (now: Scene): Scene => steps.reduce((edited, step) => step.apply(edited), now);
  const words = listNames(steps.map((step) => step.words));
  return [
    { label: words[0].toUpperCase() + words.slice(1), apply, ...outcome(scene, apply(scene), limits, lightId, aspect) },
  ];
}

function stepsFor(scene: Scene, { id, type, shadows }: Light, { maxTextureDimension2D: most }: PlanLimits): Step[] {
  const { shadowsEnabled, shadowAtlasResolution, atlasSplit } = scene.settings.playcanvas;
  const steps: Step[] = [];
  const add = (words: string, apply: Step['apply']): number => steps.push({ words, apply });
  if (!shadows.enabled) add('turn on castShadows', (now) => withShadows(now, id, { enabled: true }));
  if (type === 'directional') {
    if (shadows.playcanvas.shadowResolution > most)
      add(`set shadowResolution to ${most}`, (now) => withShadow(now, id, { shadowResolution: most }));
    return steps;
  }
  if (!shadowsEnabled) add('turn on shadowsEnabled', (now) => withLighting(now, { shadowsEnabled: true }));
  if (shadowAtlasResolution > most)
    add(`set shadowAtlasResolution to ${most}`, (now) => withLighting(now, { shadowAtlasResolution: most }));
  // Which light goes without depends on the view, so this asks for enough slots for any.
  const wanting = atlasLights(poseScene(steps.reduce((edited, step) => step.apply(edited), scene))).length;
  if (atlasSlots(atlasSplit, wanting).length < wanting)
    add('set atlasSplit to null', (now) => withLighting(now, { atlasSplit: null }));
  return steps;
}

function outcome(
  scene: Scene,
  cured: Scene,
  limits: PlanLimits,
  lightId: string,
  aspect: number,
): Pick<Cure, 'effect' | 'losers'> {
  const [before, after] = [scene, cured].map((each) => admit(poseScene(each), limits, aspect));
  const losers = scene.lights.filter(
    ({ id }, i) => id !== lightId && after.lights[i].resolution < before.lights[i].resolution,
  );
  const more = after.allocatedBytes - before.allocatedBytes;
  const cost = more > 0 ? `It takes ${formatBytes(more)} more.` : 'It takes no more bytes.';
  const loss = losers.length > 0 ? ` The atlas has less room for ${listNames(losers.map(displayName))}.` : '';
  return { effect: cost + loss, losers: losers.map(({ id }) => id) };
}
