/** Two engines agree at a pixel while their visibilities, averaged over 5 × 5 pixels, are within this. */
export const AGREEMENT_TOLERANCE = 0.15;
/** The percentage of the lit pixels that may differ. */
export const MAX_DIFFERING_PERCENT = 0.1;
const WINDOW_RADIUS = 2;

export interface Agreement {
  /** Pixels that both engines light. */
  lit: number;
  /** Of those: the ones whose visibilities differ by more than the tolerance, and the ones that the other engine shadows. */
  differing: number;
  shadowed: number;
  /** For each pixel, our visibility less the other engine's. NaN where it is not lit. */
  differences: Float32Array;
}

/** The sRGB transfer function's inverse, for each byte. */
export const LINEAR_OF_BYTE = Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** Each picture holds a visibility for every pixel, or NaN where the light does not show. */
export function compareVisibility(ours: Float32Array, theirs: Float32Array, width: number): Agreement {
  const height = ours.length / width;
  const isLit = (i: number): boolean => !Number.isNaN(ours[i] + theirs[i]);
  const result = { lit: 0, differing: 0, shadowed: 0, differences: new Float32Array(ours.length).fill(Number.NaN) };
  for (let i = 0; i < ours.length; i++) {
    if (!isLit(i)) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    let [count, our, their] = [0, 0, 0];
    for (let row = Math.max(y - WINDOW_RADIUS, 0); row <= Math.min(y + WINDOW_RADIUS, height - 1); row++) {
      for (let column = Math.max(x - WINDOW_RADIUS, 0); column <= Math.min(x + WINDOW_RADIUS, width - 1); column++) {
        const at = row * width + column;
        if (!isLit(at)) continue;
        count++;
        our += ours[at];
        their += theirs[at];
      }
    }
    result.lit++;
    result.differences[i] = (our - their) / count;
    if (Math.abs(result.differences[i]) > AGREEMENT_TOLERANCE) result.differing++;
    if (their / count < 1 - AGREEMENT_TOLERANCE) result.shadowed++;
  }
  return result;
}
