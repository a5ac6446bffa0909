import { add, type Vec3 } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { ProblemPoint } from '../../shadows/problems.ts';
import { DETAIL_FLOATS } from '../pixelProgram.ts';
import { TRUTH_MARKS, type TruthMark, UNDECIDED, WORD } from './marks.ts';

/** All that the judge found at one pixel, for one light. */
export interface Verdict {
  mark: TruthMark;
  point: ProblemPoint;
  drawn: number;
  /** The exact ray's visibility, or if `byCoverage`, the share of light that a fine cut-out lets through. */
  truth: number;
  byCoverage: boolean;
  /** The exact ray is blocked. If not, the point's blocker is a surface that it passed through. */
  blocked: boolean;
  /** The change in visibility across a nearby end of a cascade. */
  jump: number;
}

/** From the details that either of the judge's programs gives. A pixel that screening left undecided gets undefined. */
export function readVerdicts({ origin, instances }: DrawnFrame, bits: Uint32Array): (Verdict | null | undefined)[] {
  const floats = new Float32Array(bits.buffer);
  return Array.from({ length: floats.length / DETAIL_FLOATS }, (_, index) => {
    const details = [...floats.subarray(index * DETAIL_FLOATS, (index + 1) * DETAIL_FLOATS)];
    const [word, receiver, blocker, , drawn, truth, texelSize, jump] = details.slice(8);
    if ((word & WORD.traced) === 0) return null;
    if ((word & WORD.mark) === UNDECIDED) return undefined;
    const place = (at: number): Vec3 => add(details.slice(at, at + 3) as Vec3, origin);
    const culprit = blocker < 0 ? null : instances.at(blocker);
    return {
      mark: TRUTH_MARKS[word & WORD.mark],
      point: {
        position: place(0),
        cameraDepth: details[3],
        receiverId: instances.at(receiver).entity.id,
        blocker: culprit && { id: culprit.entity.id, position: place(4), part: culprit.part, alpha: details[7] },
        texelSize,
      },
      drawn,
      truth,
      byCoverage: (word & WORD.coverage) !== 0,
      blocked: (word & WORD.blocked) !== 0,
      jump,
    };
  });
}
