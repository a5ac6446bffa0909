import { distance } from '../../../math/vectors.ts';
import { displayName } from '../../../scene/fields.ts';
import { withLight, withShadows } from '../../../scene/lights.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { listNames } from '../../../text/format.ts';
import type { PlanLimits } from '../../plan.ts';
import type { Cure, EditRemedy } from '../../remedy.ts';
import { MAX_TEXTURE_UNITS } from '../common/diagnostics.ts';
import { admit } from './admit.ts';
import { shadowUnits, textureUnits } from './diagnostics.ts';
import { filterOf, withRenderer } from './setup.ts';

/** One cure that takes every step which a light needs to get a map. No light ever loses by it. */
export function cures(scene: Scene, _limits: PlanLimits, id: string): Cure[] {
  const light = scene.lights.find((each) => each.id === id);
  if (!light) return [];
  const steps: [string, (now: Scene) => Scene][] = [];
  if (!light.enabled) steps.push(['switch it on', (now) => withLight(now, id, (own) => ({ ...own, enabled: true }))]);
  if (!light.shadows.enabled) steps.push(['turn castShadow on', (now) => withShadows(now, id, { enabled: true })]);
  const hasFilter = filterOf(scene.settings, light) !== null;
  if (!hasFilter) steps.push(['set shadowMap.type to PCFShadowMap', (now) => withRenderer(now, { type: 'pcf' })]);
  if (steps.length === 0) return [];
  const label = listNames(steps.map(([text]) => text)).replace(/^./, (first) => first.toUpperCase());
  const effect = hasFilter ? 'Its map takes a texture unit in every material.' : 'Every light changes its filter.';
  return [{ label, effect, losers: [], apply: (now) => steps.reduce((changed, [, step]) => step(changed), now) }];
}

/** Takes the shadows from the lights that matter least where the camera looks, until the texture units suffice. */
export function fewerShadows(stored: Scene, limits: PlanLimits): EditRemedy[] {
  const scene = poseScene(stored);
  const verdicts = admit(scene, limits).lights;
  const sources = scene.lights.filter((_, index) => !verdicts[index].reason);
  const illuminance = ({ type, intensity, position }: Light): number =>
    type === 'directional' ? Number.MAX_VALUE : intensity / Math.max(distance(position, scene.camera.target), 1) ** 2;
  let excess = textureUnits(scene, scene.entities, sources) - MAX_TEXTURE_UNITS;
  const losers: Light[] = [];
  for (const light of sources.toSorted((a, b) => illuminance(a) - illuminance(b))) {
    if (excess <= 0) break;
    losers.push(light);
    excess -= shadowUnits(scene.settings, light);
  }
  if (losers.length === 0 || excess > 0) return [];
  return [
    {
      label: `Turn castShadow off on ${losers.length === 1 ? 'the faintest light' : `the ${losers.length} faintest lights`}`,
      effect: `There is then no shadow from ${listNames(losers.map(displayName))}.`,
      apply: (now) => losers.reduce((changed, { id }) => withShadows(changed, id, { enabled: false }), now),
    },
  ];
}
