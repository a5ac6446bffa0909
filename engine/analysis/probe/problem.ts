import { type Cause, evidenceAt, type Problem } from '../../shadows/problems.ts';
import type { Finding } from './findings.ts';
import type { ProbedLight } from './result.ts';

export const FINDING_CAUSES: Record<Finding, Cause | null> = {
  disabled: 'no-map',
  'out-of-range': 'out-of-range',
  'outside-cone': 'outside-cone',
  'facing-away': null,
  'not-listed': 'not-listed',
  'no-map': 'no-map',
  'receiver-flag': 'receiver-flag',
  'legacy-shader': 'legacy-shader',
  'past-distance': 'range',
  'outside-map': 'range',
  lit: null,
  masked: 'masked',
  'caster-flag': 'caster-flag',
  penumbra: null,
  fading: 'range',
  'no-strength': 'no-strength',
  shadowed: null,
  acne: 'acne',
  spread: 'texels',
  leak: 'leak',
  near: 'near',
  side: 'side',
  'cut-out': 'cut-out',
  transparent: 'transparent',
  normals: 'normals',
  step: 'step',
};

/** What a probed light has to be cured of, if anything. */
export function probedProblem({ id, cause, point }: ProbedLight): Problem | null {
  return cause && { lightId: id, cause, evidence: evidenceAt(point) };
}
