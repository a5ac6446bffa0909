import type { RgbaImage } from '../engine/index.ts';

/** One engine's pictures of a scene, with its shadows on and off. */
export interface PicturePair {
  on: RgbaImage;
  off: RgbaImage;
}

export interface Agreement {
  /** Pixels that both engines light, and neither overexposes. */
  lit: number;
  /** Of those: the ones whose visibilities differ by more than `TOLERANCE`, and the ones that the real engine shadows. */
  differing: number;
  shadowed: number;
  /** Pixels that one engine lights well and the other leaves dark, which no visibility can show. */
  litByOne: number;
  /** For each pixel, our visibility less the real engine's. NaN where it is not lit. */
  differences: Float32Array;
}

export const TOLERANCE = 0.15;
/** The percentage of the lit pixels that may differ. */
export const MAX_DIFFERING_PERCENT = 0.1;
/** Below this linear value, one step of an sRGB byte is more than 7% of the light. */
const DIMMEST = 0.01;
const WINDOW_RADIUS = 2;

const LINEAR = Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** The mean of the three linear channels, or NaN where one is clipped. */
function brightness({ data, width, height }: RgbaImage): Float32Array {
  return Float32Array.from({ length: width * height }, (_, i) => {
    const bytes = [data[i * 4], data[i * 4 + 1], data[i * 4 + 2]];
    return bytes.includes(255) ? Number.NaN : bytes.reduce((sum, byte) => sum + LINEAR[byte], 0) / 3;
  });
}

/** Visibility is the ratio of the picture with shadows to that without, in linear light, averaged over 5 × 5 pixels. */
export function measureAgreement(ours: PicturePair, theirs: PicturePair): Agreement {
  const { width, height } = ours.on;
  const [ourOn, ourOff, theirOn, theirOff] = [ours.on, ours.off, theirs.on, theirs.off].map(brightness);
  const isLit = (i: number): boolean => ourOff[i] > DIMMEST && theirOff[i] > DIMMEST;
  const result = {
    lit: 0,
    differing: 0,
    shadowed: 0,
    litByOne: 0,
    differences: new Float32Array(width * height).fill(Number.NaN),
  };
  for (let i = 0; i < width * height; i++) {
    if (Math.max(ourOff[i], theirOff[i]) > 4 * DIMMEST && Math.min(ourOff[i], theirOff[i]) < DIMMEST / 4)
      result.litByOne++;
    if (!isLit(i)) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    let [count, our, their] = [0, 0, 0];
    for (let row = Math.max(y - WINDOW_RADIUS, 0); row <= Math.min(y + WINDOW_RADIUS, height - 1); row++) {
      for (let column = Math.max(x - WINDOW_RADIUS, 0); column <= Math.min(x + WINDOW_RADIUS, width - 1); column++) {
        const at = row * width + column;
        if (!isLit(at)) continue;
        count++;
        our += ourOn[at] / ourOff[at];
        their += theirOn[at] / theirOff[at];
      }
    }
    result.lit++;
    result.differences[i] = (our - their) / count;
    if (Math.abs(result.differences[i]) > TOLERANCE) result.differing++;
    if (their / count < 1 - TOLERANCE) result.shadowed++;
  }
  return result;
}

export const differingPercent = ({ differing, lit }: Agreement): number => (100 * differing) / Math.max(lit, 1);
