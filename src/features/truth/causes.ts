import { listedCauses, type Truth, type TruthCause } from '../../../engine/index.ts';

/** The most common first. */
export function rankedCauses({ causes }: Truth): TruthCause[] {
  return listedCauses(causes).sort((a, b) => causes[b] - causes[a]);
}
