export type { WorkOptions } from '../inspection.ts';
export { formatPercent, isWrong, percentOf, TRUTH_MARKS, type TruthCounts, type TruthMark } from './marks.ts';
export { type LightTruth, type Truth, type TruthOptions, traceTruth } from './traceTruth.ts';
