import { type Cause, evidenceAt, type Problem } from '../../shadows/problems.ts';
import type { Finding } from './findings.ts';
import type { ProbedLight, ProbedSurface } from './result.ts';

const CAUSES: Record<Finding, Cause | null> = {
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
};

/** What a probed light has to be cured of, if anything. */
export function probedProblem(surface: ProbedSurface, { id, finding, ray, lookups }: ProbedLight): Problem | null {
  const cause = CAUSES[finding];
  const { position, cameraDepth, entity } = surface;
  const texelSize = lookups.at(0)?.texelSize ?? 0;
  const point = { position, cameraDepth, receiverId: entity.id, blocker: ray?.blocker ?? null, texelSize };
  return cause && { lightId: id, cause, evidence: evidenceAt(point) };
}
