import { compareVisibility, LINEAR_OF_BYTE, type Agreement as SharedAgreement } from '../engine/analysis/agreement.ts';
import type { RgbaImage } from '../engine/index.ts';

export { AGREEMENT_TOLERANCE as TOLERANCE, MAX_DIFFERING_PERCENT } from '../engine/analysis/agreement.ts';

/** One engine's pictures of a scene, with its shadows on and off. */
export interface PicturePair {
  on: RgbaImage;
  off: RgbaImage;
}

/** A pixel that either engine overexposes does not count as lit. */
export interface Agreement extends SharedAgreement {
  /** Pixels that one engine lights well and the other leaves dark, which no visibility can show. */
  litByOne: number;
}

/** Below this linear value, one step of an sRGB byte is more than 7% of the light. */
const DIMMEST = 0.01;

/** The mean of the three linear channels, or NaN where one is clipped. */
function brightness({ data, width, height }: RgbaImage): Float32Array {
  return Float32Array.from({ length: width * height }, (_, i) => {
    const bytes = [data[i * 4], data[i * 4 + 1], data[i * 4 + 2]];
    return bytes.includes(255) ? Number.NaN : bytes.reduce((sum, byte) => sum + LINEAR_OF_BYTE[byte], 0) / 3;
  });
}

/** Visibility is the ratio of the picture with shadows to that without, in linear light. */
export function measureAgreement(ours: PicturePair, theirs: PicturePair): Agreement {
  const [ourOn, ourOff, theirOn, theirOff] = [ours.on, ours.off, theirs.on, theirs.off].map(brightness);
  const ratio = (on: Float32Array, off: Float32Array): Float32Array =>
    on.map((value, i) => (off[i] > DIMMEST ? value / off[i] : Number.NaN));
  const litByOne = ourOff.filter(
    (our, i) => Math.max(our, theirOff[i]) > 4 * DIMMEST && Math.min(our, theirOff[i]) < DIMMEST / 4,
  ).length;
  return { ...compareVisibility(ratio(ourOn, ourOff), ratio(theirOn, theirOff), ours.on.width), litByOne };
}

export const differingPercent = ({ differing, lit }: Agreement): number => (100 * differing) / Math.max(lit, 1);
