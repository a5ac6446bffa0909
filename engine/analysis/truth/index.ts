export type { WorkOptions } from '../inspection.ts';
export {
  CAUSE_NAMES,
  formatPercent,
  percentOf,
  TRUTH_CAUSES,
  TRUTH_MARKS,
  type TruthCause,
  type TruthCounts,
} from './marks.ts';
export { type LightTruth, type Truth, type TruthOptions, traceTruth } from './traceTruth.ts';
