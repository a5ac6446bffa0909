import { TRUTH_CAUSES, type TruthCause } from '../../shadows/problems.ts';

/** What a pixel can be, from the best news to the worst. A mark is an index into this list. */
export const TRUTH_MARKS = ['untested', 'right', 'penumbra', ...TRUTH_CAUSES] as const;
export type TruthMark = (typeof TRUTH_MARKS)[number];
export const FIRST_CAUSE = 3;
/** In place of a mark, between the judge's two programs. */
export const UNDECIDED = 0xf;

export const isWrong = (mark: TruthMark): mark is TruthCause => TRUTH_MARKS.indexOf(mark) >= FIRST_CAUSE;

/** The bits of the word that the GPU gives a pixel. */
export const WORD = {
  mark: 0xf,
  /** More light was drawn than is true. */
  tooLit: 0x10,
  /** Its ray was traced, was blocked, and met a triangle with a cut-off. */
  traced: 0x20,
  blocked: 0x40,
  cutOut: 0x80,
  /** The truth is the coverage of a fine cut-out. */
  coverage: 0x100,
  /** The ray got through a see-through surface that visibly dims what lies behind it. */
  veiled: 0x200,
  /** The top half of the float that holds its depth from the camera. */
  depth: 0xffff0000,
} as const;

/** A word's depth from the camera, to 1%. Words sort as their depths do. */
export const depthOf = (word: number): number => new Float32Array(Uint32Array.of(word).buffer)[0];

/** Counts of pixels. */
export interface TruthCounts {
  /** Those that could be shadowed: a receiver that the light reaches, and that faces it. */
  tested: number;
  /** Those that differ from their ray only because the filter blurs a true edge. They are not wrong. */
  penumbra: number;
  wrong: number;
  falselyDark: number;
  falselyLit: number;
  causes: Record<TruthCause, number>;
}

export function countMarks(words: Uint32Array): TruthCounts {
  const tally = new Uint32Array(WORD.tooLit * 2);
  for (let i = 0; i < words.length; i++) tally[words[i] & (WORD.mark | WORD.tooLit)]++;
  const count = (mark: number): number => tally[mark] + tally[mark | WORD.tooLit];
  const wrongWith = (flag: number): number =>
    TRUTH_CAUSES.reduce((sum, _, i) => sum + tally[(FIRST_CAUSE + i) | flag], 0);
  const [falselyDark, falselyLit] = [wrongWith(0), wrongWith(WORD.tooLit)];
  return {
    tested: words.length - count(0),
    penumbra: count(TRUTH_MARKS.indexOf('penumbra')),
    wrong: falselyDark + falselyLit,
    falselyDark,
    falselyLit,
    causes: Object.fromEntries(
      TRUTH_CAUSES.map((cause, i) => [cause, count(FIRST_CAUSE + i)]),
    ) as TruthCounts['causes'],
  };
}

/** A count as a percentage of the tested pixels. */
export function percentOf(count: number, { tested }: Pick<TruthCounts, 'tested'>): number {
  return tested === 0 ? 0 : (100 * count) / tested;
}

/** Only nothing reads as nothing. */
export function formatPercent(percent: number): string {
  if (percent === 0) return '0%';
  return percent < 0.01 ? '<0.01%' : `${percent.toFixed(percent < 10 ? 2 : 1)}%`;
}
