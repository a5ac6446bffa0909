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
  let deepest = 0;
  for (let pixel = 0; pixel < words.length; pixel++) {
    if ((words[pixel] & mask) !== bits) continue;
    includePoint(box, places, pixel * 4);
    deepest = Math.max(deepest, words[pixel]);
    pixels.push(pixel);
  }
  const count = Math.min(pixels.length, MAX_POINTS);
  const sample = Array.from({ length: count }, (_, i) => pixels[Math.floor(((i + 0.5) * pixels.length) / count)]);
  const points = (await judge.verdicts(lightId, sample)).flatMap((verdict) => verdict?.point ?? []);
  const bounds = { min: add(box.min, drawn.origin), max: add(box.max, drawn.origin) };
  return { points, bounds, furthest: depthOf(deepest) };
}
