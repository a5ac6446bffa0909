import type { Finding } from '../../../engine/index.ts';
import type { Tone } from '../../ui/index.ts';

const TONES: Partial<Record<Finding, Tone>> = {
  lit: 'success',
  penumbra: 'info',
  shadowed: 'info',
  acne: 'error',
  spread: 'error',
  leak: 'error',
  'not-listed': 'warning',
  'no-map': 'warning',
  'receiver-flag': 'warning',
  'legacy-shader': 'warning',
  'past-distance': 'warning',
  'outside-map': 'warning',
  'caster-flag': 'warning',
  fading: 'warning',
  'no-strength': 'warning',
};

/** Red where the map is wrong, amber where a rule or a flag withholds a shadow, grey where no light arrives. */
export const findingTone = (finding: Finding): Tone => TONES[finding] ?? 'neutral';
