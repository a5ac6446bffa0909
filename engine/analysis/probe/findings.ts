import { distance } from '../../math/vectors.ts';
import { displayName } from '../../scene/fields.ts';
import type { Light } from '../../scene/schema.ts';
import type { ShadowScene } from '../../shadows/plan.ts';
import { CAUSE_NAMES } from '../../shadows/problems.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { formatLength } from '../../text/format.ts';
import { isWrong, type TruthMark } from '../truth/marks.ts';
import type { Receiver } from './receiver.ts';
import type { LightTerms } from './terms.ts';

/** What one light does at a pixel, each with a short label. */
export const FINDINGS = {
  // It does not reach.
  disabled: 'Switched off',
  'out-of-range': 'Out of range',
  'outside-cone': 'Outside the cone',
  'facing-away': 'Behind the surface',
  'not-listed': 'Not in the light list',
  // It reaches, and no map is read.
  'no-map': 'No map',
  'receiver-flag': 'Does not receive',
  'legacy-shader': 'Not the primary',
  'past-distance': 'Past the distance',
  'outside-map': 'Outside the map',
  // The map agrees with the exact ray.
  lit: 'Lit',
  masked: 'Dark in the cookie',
  'caster-flag': 'Blocker does not cast',
  penumbra: 'Shadow’s edge',
  fading: 'Shadow fading out',
  'no-strength': 'Shadow too weak',
  shadowed: 'In shadow',
  // It does not.
  acne: 'Acne',
  spread: 'Falsely dark',
  leak: 'Falsely lit',
  near: CAUSE_NAMES.near,
  side: CAUSE_NAMES.side,
  'cut-out': CAUSE_NAMES['cut-out'],
  transparent: CAUSE_NAMES.transparent,
  normals: CAUSE_NAMES.normals,
  step: CAUSE_NAMES.step,
} as const;
export type Finding = keyof typeof FINDINGS;

/** A wrong pixel goes by the name that Truth and `check` give its cause. */
export function findingLabel({ finding, mark }: { finding: Finding; mark: TruthMark }): string {
  return isWrong(mark) && finding !== 'legacy-shader' ? CAUSE_NAMES[mark] : FINDINGS[finding];
}

export type Explained = [Finding, string];

/** Why a light does not reach a receiver, or null if it does. A light that is off has no terms. */
export function explainUnreached(
  scene: ShadowScene,
  receiver: Receiver,
  light: Light,
  terms: LightTerms | undefined,
): Explained | null {
  if (!terms) return ['disabled', 'It is switched off.'];
  const gap = distance(light.position, receiver.position);
  if (terms.falloff <= 0 && (light.type === 'point' || gap >= light.range)) {
    return [
      'out-of-range',
      `This point is ${formatLength(gap, scene.settings)} away, past its range of ${formatLength(light.range, scene.settings)}.`,
    ];
  }
  if (terms.falloff <= 0) return ['outside-cone', `This point is outside its cone of ${light.outerAngle}°.`];
  if (terms.facing <= 0) return ['facing-away', 'The surface faces away from it, so no map is read.'];
  if (terms.listed) return null;
  const rule = rulesOf(scene).lightLists(scene, []);
  const cut = `${displayName(receiver.entity)}’s light list${rule ? `, which is cut to ${rule.maxLength}` : ''}`;
  return ['not-listed', `It would reach this point, but it is not in ${cut}.`];
}
