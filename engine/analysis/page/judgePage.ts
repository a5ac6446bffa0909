import { UNMEASURED } from '../../../link/protocol.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { RgbaImage } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import { type Problem, TRUTH_CAUSES, type TruthCause } from '../../shadows/problems.ts';
import { AGREEMENT_TOLERANCE, compareVisibility, LINEAR_OF_BYTE } from '../agreement.ts';
import { FIRST_CAUSE, WORD } from '../truth/marks.ts';
import { traceTruth } from '../truth/traceTruth.ts';
import { judgePixels, PIXEL } from './judgePixels.ts';

/** What a page drew: each light's visibility, in the bytes of the link's protocol. */
export interface PageVisibility {
  width: number;
  height: number;
  lights: { lightId: string; visibility: Uint8Array }[];
}

/** Bits of a pixel in `PageVerdict.marks`. Each is set if it holds for any light. */
export const PAGE_MARK = { compared: 1, differs: 2, tested: 4, wrong: 8, shadowed: 16 } as const;

/** Counts of pixels, by the names in `PAGE_MARK`. */
export interface PageVerdict extends Record<keyof typeof PAGE_MARK, number> {
  width: number;
  height: number;
  marks: Uint8Array;
  /** What the truth finds wrong in our picture and the page's does not contradict, the most pixels first. */
  problems: (Problem & { cause: TruthCause; percent: number })[];
}

/** The visibility view is grey where the light arrives, and blue where it does not. Black is a shadow only where a ray was traced. */
function ourVisibility({ data }: RgbaImage, words: Uint32Array): Float32Array {
  return Float32Array.from(words, (word, pixel) => {
    const [red, blue] = [data[4 * pixel], data[4 * pixel + 2]];
    return red === blue && (red > 0 || word & WORD.traced) ? LINEAR_OF_BYTE[red] : Number.NaN;
  });
}

/** Compares a page's own pixels with our picture of its scene, and with the truth, one light at a time. */
export async function judgePage(
  renderer: Renderer,
  captured: Scene,
  page: PageVisibility,
  onProgress?: (done: number) => void,
): Promise<PageVerdict> {
  const { width, height } = page;
  const scene: Scene = { ...captured, settings: { ...captured.settings, antialias: false, toneMapping: 'none' } };
  const marks = new Uint8Array(width * height);
  const problems: PageVerdict['problems'] = [];
  let traced = 0;
  for (const [index, { lightId, visibility }] of page.lights.entries()) {
    if (!scene.lights.some(({ id, enabled }) => enabled && id === lightId)) continue;
    await renderer.settle(scene, { width, height, view: 'visibility', viewLightId: lightId });
    const picture = await renderer.readPicture();
    const theirs = Float32Array.from(visibility, (byte) =>
      byte === UNMEASURED ? Number.NaN : byte / (UNMEASURED - 1),
    );
    let words: Uint32Array = new Uint32Array();
    const [light] = (
      await traceTruth(renderer, {
        lightId,
        onProgress: (done) => onProgress?.((index + 0.2 + 0.8 * done) / page.lights.length),
        onWords: (found) => (words = found),
      })
    ).lights;
    const ours = ourVisibility(picture, words);
    const { differences } = compareVisibility(ours, theirs, width);
    const verdicts = judgePixels(theirs, ours, words, width);
    const confirmed = TRUTH_CAUSES.map(() => 0);
    verdicts.forEach((verdict, pixel) => {
      if (!Number.isNaN(differences[pixel]))
        marks[pixel] |= PAGE_MARK.compared | (theirs[pixel] < 0.5 ? PAGE_MARK.shadowed : 0);
      if (Math.abs(differences[pixel]) > AGREEMENT_TOLERANCE) marks[pixel] |= PAGE_MARK.differs;
      if (verdict !== PIXEL.untested)
        marks[pixel] |= PAGE_MARK.tested | (verdict === PIXEL.wrong ? PAGE_MARK.wrong : 0);
      const cause = (words[pixel] & WORD.mark) - FIRST_CAUSE;
      if (cause >= 0 && verdict !== PIXEL.right) confirmed[cause]++;
    });
    traced = Math.max(traced, light.tested);
    TRUTH_CAUSES.forEach((cause, i) => {
      if (confirmed[i] > 0)
        problems.push({ lightId, cause, evidence: light.evidence[cause], percent: 100 * confirmed[i] });
    });
  }
  const counts = Object.entries(PAGE_MARK).map(([name, bit]) => [
    name,
    marks.reduce((sum, mark) => sum + (mark & bit ? 1 : 0), 0),
  ]);
  const totals = Object.fromEntries(counts) as Record<keyof typeof PAGE_MARK, number>;
  for (const problem of problems) problem.percent /= Math.max(traced, totals.tested);
  return { width, height, marks, ...totals, problems: problems.sort((a, b) => b.percent - a.percent) };
}
