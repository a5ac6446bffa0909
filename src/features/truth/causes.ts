import { listedCauses, type Truth, type TruthCause } from '../../../engine/index.ts';

/** The colours differ in lightness as well as hue, and none is common in a lit scene. */
export const CAUSE_COLORS: Record<TruthCause, string> = {
  acne: '#ff3df2',
  detached: '#ff7a1a',
  leak: '#fff23d',
  texels: '#2ee6e6',
  range: '#6d7dff',
  'no-map': '#ff4747',
  near: '#3dff6e',
  side: '#a64dff',
  'cut-out': '#b6e61e',
  transparent: '#b3ecff',
  normals: '#ffa8c5',
  step: '#00a383',
};

/** The most common first. */
export function rankedCauses({ causes }: Truth): TruthCause[] {
  return listedCauses(causes).sort((a, b) => causes[b] - causes[a]);
}
