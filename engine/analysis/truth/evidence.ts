import { emptyBounds, includePoint } from '../../math/bounds.ts';
import { add } from '../../math/vectors.ts';
import type { Evidence } from '../../shadows/problems.ts';
import type { Inspection } from '../inspection.ts';
import type { Judge } from './judge.ts';
import { depthOf } from './marks.ts';

const MAX_POINTS = 16;

/** Where the pixels lie whose words have `bits` under `mask`, and what blocks them. There must be some. */
export async function gatherEvidence(
  inspection: Inspection,
  judge: Judge,
  lightId: string,
  words: Uint32Array,
  { mask, bits }: { mask: number; bits: number },
): Promise<Omit<Evidence, 'furthestShadow'>> {
  const { drawn } = inspection;
  const places = new Float32Array((await inspection.places()).buffer);
  const box = emptyBounds();
  const pixels: number[] = [];
  for (let pixel = 0; pixel < words.length; pixel++) {
    if ((words[pixel] & mask) !== bits) continue;
    includePoint(box, places, pixel * 4);
    pixels.push(pixel);
  }
  const { points, furthest } = await sampleEvidence(judge, lightId, words, pixels);
  return { points, bounds: { min: add(box.min, drawn.origin), max: add(box.max, drawn.origin) }, furthest };
}

/** What blocks an even sample of some pixels, and how far the furthest of them all is. */
export async function sampleEvidence(
  judge: Judge,
  lightId: string,
  words: Uint32Array,
  pixels: number[],
): Promise<Pick<Evidence, 'points' | 'furthest'>> {
  const deepest = pixels.reduce((most, pixel) => Math.max(most, words[pixel]), 0);
  const count = Math.min(pixels.length, MAX_POINTS);
  const sample = Array.from({ length: count }, (_, i) => pixels[Math.floor(((i + 0.5) * pixels.length) / count)]);
  const points = (await judge.verdicts(lightId, sample)).flatMap((verdict) => verdict?.point ?? []);
  return { points, furthest: depthOf(deepest) };
}
