import { FIRST_CAUSE, TRUTH_MARKS, WORD } from '../truth/marks.ts';

/** The judge's own tolerance, and a little for the page's eight bits. */
const TOLERANCE = 0.1 + 0.02;
/** The page's pixels are anti-aliased and resampled, so one this near an edge may show its other side. */
const EDGE_REACH = 1;
const PENUMBRA = TRUTH_MARKS.indexOf('penumbra');

export const PIXEL = { untested: 0, right: 1, wrong: 2 } as const;

/**
 * Judges the page's own visibility against the truth, for one light. `words` are the judge's, for our picture of the
 * same view. Where the page draws what we do, it gets our verdict. Elsewhere it is held to the exact ray, unless a
 * true edge or an outline is beside the pixel.
 */
export function judgePixels(page: Float32Array, ours: Float32Array, words: Uint32Array, width: number): Uint8Array {
  const isEdge = (pixel: number): boolean => {
    for (let down = -EDGE_REACH; down <= EDGE_REACH; down++) {
      for (let across = -EDGE_REACH; across <= EDGE_REACH; across++) {
        const word = words[pixel + down * width + across] ?? words[pixel];
        const mark = word & WORD.mark;
        if (mark === 0 || mark === PENUMBRA || word & WORD.coverage || (word ^ words[pixel]) & WORD.blocked)
          return true;
      }
    }
    return false;
  };
  return Uint8Array.from(words, (word, pixel) => {
    const mark = word & WORD.mark;
    if (mark === 0 || Number.isNaN(page[pixel])) return PIXEL.untested;
    const oursIsWrong = mark >= FIRST_CAUSE;
    if (Math.abs(page[pixel] - ours[pixel]) <= TOLERANCE / 2) return oursIsWrong ? PIXEL.wrong : PIXEL.right;
    const isOff = Math.abs(page[pixel] - (word & WORD.blocked ? 0 : 1)) > TOLERANCE;
    return isOff && (oursIsWrong || !isEdge(pixel)) ? PIXEL.wrong : PIXEL.right;
  });
}
