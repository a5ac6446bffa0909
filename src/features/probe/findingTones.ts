import { type Finding, isWrong, type ProbedLight } from '../../../engine/index.ts';
import type { Tone } from '../../ui/index.ts';

const TONES: Partial<Record<Finding, Tone>> = {
  lit: 'success',
  penumbra: 'info',
  shadowed: 'info',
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
export function findingTone({ finding, mark, cause }: ProbedLight): Tone {
  const tone = TONES[finding] ?? 'neutral';
  if (tone === 'warning') return tone;
  if (isWrong(mark)) return 'error';
  return cause && tone !== 'neutral' ? 'warning' : tone;
}
