import { TRUTH_CAUSES, type Truth, type TruthCause } from '../../../engine/index.ts';

/** The colours differ in lightness as well as hue, and none is common in a lit scene. */
export const CAUSE_STYLES: Record<TruthCause, { color: string; meaning: string }> = {
  acne: { color: '#ff3df2', meaning: 'Falsely dark: a surface shadows itself.' },
  detached: { color: '#ff7a1a', meaning: 'Falsely lit: bias has moved the shadow off its caster.' },
  leak: { color: '#fff23d', meaning: 'Falsely lit: the map lacks the caster’s lit side.' },
  texels: { color: '#2ee6e6', meaning: 'A coarse texel puts the edge out of place.' },
  range: { color: '#6d7dff', meaning: 'Falsely lit: no map reaches this far.' },
  'no-map': { color: '#ff4747', meaning: 'Falsely lit: the light has no map.' },
};

/** The most common first. A missing map is listed only where there is one. */
export function rankedCauses({ causes }: Truth): TruthCause[] {
  return TRUTH_CAUSES.filter((cause) => cause !== 'no-map' || causes[cause] > 0).sort((a, b) => causes[b] - causes[a]);
}
