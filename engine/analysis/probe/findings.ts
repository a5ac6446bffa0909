import { distance, dot } from '../../math/vectors.ts';
import { displayName } from '../../scene/fields.ts';
import type { Light, Settings } from '../../scene/schema.ts';
import { formatMetres, formatShare } from '../../text/format.ts';
import type { Lookups } from './lookups.ts';
import { type Receiver, xyz } from './receiver.ts';
import type { ProbedRay } from './result.ts';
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
} as const;
export type Finding = keyof typeof FINDINGS;

type Explained = [Finding, string];

/** A cookie darker than this reads as a shadow. */
const DARK_COOKIE = 0.05;
/** Below this N·L, a ray from a smooth surface meets the flat facets that it is really made of. */
const TERMINATOR = 0.2;

/** Why a light does not reach a receiver, or null if it does. A light that is off has no terms. */
export function explainUnreached(
  settings: Settings,
  receiver: Receiver,
  light: Light,
  terms: LightTerms | undefined,
): Explained | null {
  if (!terms) return ['disabled', 'It is switched off.'];
  const gap = distance(light.position, receiver.position);
  if (terms.falloff <= 0 && (light.type === 'point' || gap >= light.range)) {
    return ['out-of-range', `This point is ${formatMetres(gap)} away, past its range of ${formatMetres(light.range)}.`];
  }
  if (terms.falloff <= 0) return ['outside-cone', `This point is outside its cone of ${light.outerAngle}°.`];
  if (terms.facing <= 0) return ['facing-away', 'The surface faces away from it, so no map is read.'];
  if (terms.listed) return null;
  const cut = `${displayName(receiver.entity)}’s light list, which is cut to ${settings.lightsPerEntity}`;
  return ['not-listed', `It would reach this point, but it is not in ${cut}.`];
}

export interface Evidence extends Lookups {
  settings: Settings;
  receiver: Receiver;
  terms: LightTerms;
  ray: ProbedRay;
  /** Why the light has no map, if it has none. */
  mapless: string;
}

/** Why a light that reaches a receiver has the shadow that it has there. */
export function explainShadow(evidence: Evidence): Explained {
  const { settings, receiver, terms, ray, mapless } = evidence;
  const { entity } = receiver;
  const lost = ray.blocker?.casts ? ` ${ray.blocker.name} would cast one here.` : '';
  switch (terms.state) {
    case 'no-map':
      return ['no-map', mapless + lost];
    case 'not-receiving':
      return entity.receiveShadows
        ? ['legacy-shader', `No shadow: without the opt-in, this shader sees only the primary source.${lost}`]
        : ['receiver-flag', `No shadow: ${displayName(entity)} is set not to receive shadows.${lost}`];
    case 'past-distance': {
      const [depth, limit] = [receiver.attributes.normal[3], settings.shadowDistance].map(formatMetres);
      const end = receiver.attributes.normal[3] > settings.shadowDistance ? `shadow distance of ${limit}` : 'far plane';
      return ['past-distance', `No shadow: this point is ${depth} from the camera, past the ${end}.${lost}`];
    }
    case 'outside-map':
      return ['outside-map', `No shadow: this point falls outside what the map covers.${lost}`];
    case 'sampled':
      return terms.visibility === 1 ? explainLit(evidence) : explainDark(evidence);
  }
}

function explainLit({ settings, receiver, terms, ray: { blocker }, lookups }: Evidence): Explained {
  const grazing = dot(xyz(receiver.attributes.normal), terms.toLight) < TERMINATOR;
  if (blocker && !(grazing && blocker.id === receiver.entity.id)) {
    const where = `${blocker.name} is in the way, ${formatMetres(blocker.distance)} off`;
    if (!blocker.casts) return ['caster-flag', `No shadow: ${where}, but is set not to cast shadows.`];
    const { bias, texelSize } = lookups[0];
    const causes = [
      `the biases move the lookup by up to ${formatMetres(bias.normalMetres + bias.depthMetres)}`,
      `a texel is ${formatMetres(texelSize)} wide`,
      ...(settings.casterSide === 'both' ? [] : [`only ${settings.casterSide} faces cast`]),
    ];
    return ['leak', `${where}, yet the map says lit: ${causes.join('; ')}.`];
  }
  return Math.max(...terms.cookie) < DARK_COOKIE
    ? ['masked', 'Nothing is in the way, but its cookie is dark here.']
    : ['lit', 'Nothing is in the way.'];
}

function explainDark({ terms, ray: { blocker }, lookups, caster, selfShadowed }: Evidence): Explained {
  const name = caster?.name ?? 'a caster';
  const taken = formatShare(1 - terms.visibility);
  if (terms.factor.every((value) => value === 1)) {
    return ['no-strength', `In the shadow of ${name}, but the light’s shadow strength and tint leave nothing to see.`];
  }
  if (!blocker?.casts && selfShadowed) {
    return [
      'acne',
      `Nothing is in the way, yet the surface takes ${taken} of its own light: the biases are too small.`,
    ];
  }
  if (terms.fade > 0 && lookups.length === 1) {
    return ['fading', `In the shadow of ${name}, which is ${formatShare(terms.fade)} faded by the shadow distance.`];
  }
  if (terms.visibility > 1e-5) return ['penumbra', `At the edge of the shadow of ${name}, which takes ${taken}.`];
  if (blocker?.casts) return ['shadowed', `In the shadow of ${name}.`];
  const width = formatMetres(lookups[0].texelSize);
  return ['spread', `Nothing is in the way, but ${name} fills the texels here, which are ${width} wide.`];
}
