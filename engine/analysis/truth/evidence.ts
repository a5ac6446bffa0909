import { emptyBounds, includePoint } from '../../math/bounds.ts';
import { add, type Vec3 } from '../../math/vectors.ts';
import type { Evidence, TruthCause } from '../../shadows/problems.ts';
import type { Inspection } from '../inspection.ts';
import { depthOf, TRUTH_MARKS, WORD } from './marks.ts';

const MAX_POINTS = 16;

/** Where the `count` pixels lie that have one cause. */
export async function gatherEvidence(
  inspection: Inspection,
  words: Uint32Array,
  cause: TruthCause,
  count: number,
): Promise<Omit<Evidence, 'furthestShadow'>> {
  const { origin, instances } = inspection.drawn;
  const places = await inspection.places();
  const floats = new Float32Array(places.buffer);
  const mark = TRUTH_MARKS.indexOf(cause);
  const step = Math.ceil(count / MAX_POINTS);
  const box = emptyBounds();
  const sample: number[] = [];
  let deepest = 0;
  for (let pixel = 0, seen = 0; pixel < words.length; pixel++) {
    if ((words[pixel] & WORD.mark) !== mark) continue;
    includePoint(box, floats, pixel * 4);
    deepest = Math.max(deepest, words[pixel]);
    if (seen++ % step === step >> 1) sample.push(pixel);
  }
  const points = sample.map((pixel) => ({
    position: add([...floats.subarray(pixel * 4, pixel * 4 + 3)] as Vec3, origin),
    cameraDepth: depthOf(words[pixel]),
    receiverId: instances.at(places[pixel * 4 + 3] - 1).entity.id,
    blocker: null,
    texelSize: 0,
  }));
  return { points, bounds: { min: add(box.min, origin), max: add(box.max, origin) }, furthest: depthOf(deepest) };
}
