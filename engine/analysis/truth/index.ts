export type { WorkOptions } from '../inspection.ts';
export { CAUSE_COLORS, MARK_PALETTE, markPicture } from './markedPicture.ts';
export { formatPercent, isWrong, percentOf, TRUTH_MARKS, type TruthCounts, type TruthMark } from './marks.ts';
export { type LightTruth, type Truth, type TruthOptions, traceTruth } from './traceTruth.ts';
