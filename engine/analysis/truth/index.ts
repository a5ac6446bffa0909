export type { WorkOptions } from '../inspection.ts';
export { formatPercent, percentOf, TRUTH_MARKS, type TruthCounts } from './marks.ts';
export { type LightTruth, type Truth, type TruthOptions, traceTruth } from './traceTruth.ts';
