import type { Bounds } from '../../math/bounds.ts';
import { sizeOf } from './framing.ts';
import type { Sample } from './samples.ts';

/** Real things that are modelled in metres are seldom taller than this. */
const TALLEST_IN_METRES = 50;
/** Above this height in centimetres, 80 m, millimetres are likelier. */
const TALLEST_IN_CENTIMETRES = 8000;
/** A level has at least this many metres of headroom. */
const LOWEST_CEILING = 2.2;

/**
 * Guesses how many metres a model's unit is, from the size of its subject and of its triangles.
 * `claimsMetres` is for glTF, which is meant to be in metres, and is in centimetres when a converter forgot to scale it.
 */
export function guessMetresPerUnit(subject: Bounds, samples: readonly Sample[], claimsMetres: boolean): number {
  const [width, height, depth] = subject.max.map((high, axis) => high - subject.min[axis]);
  if (height <= TALLEST_IN_METRES) {
    const isFigure = height > 10 && height > 1.5 * Math.max(width, depth);
    return isFigure && !claimsMetres ? 0.1 : 1;
  }
  // A tower or a hill in metres has triangles of under a unit, which would be invisibly small in centimetres.
  if (medianSide(samples) < 1) return 1;
  if (height > TALLEST_IN_CENTIMETRES) return 0.001;
  const isLevel = height < sizeOf(subject) / 4;
  const candidates = claimsMetres ? [0.01] : [0.01, 0.0254, 0.1];
  return candidates.find((metres) => !isLevel || height * metres >= LOWEST_CEILING) ?? 1;
}

/** The side of a square of twice the median triangle's area. */
function medianSide(samples: readonly Sample[]): number {
  const sides = samples.map(({ facing }) => Math.sqrt(Math.hypot(...facing))).sort((a, b) => a - b);
  return sides[sides.length >> 1] ?? 0;
}
