export type { LedgerEntry, LedgerSnapshot, MapState } from './ledger.ts';
export { type LightList, lightLister, submittedLights } from './lightLists.ts';
export {
  DEFAULT_LIMITS,
  type LightVerdict,
  type MapSize,
  MIB,
  type OmitReason,
  type Plan,
  type PlanLimits,
  planShadows,
} from './plan.ts';
export { type Cure, findCures } from './rules/blitz3d/cures.ts';
export { explainVerdict } from './rules/blitz3d/explain.ts';
export type { ShadowFilter } from './rules/blitz3d/filters.ts';
export type { ShadowLayer } from './rules/blitz3d/fit.ts';
export { type PlanSummary, summarizePlan } from './summary.ts';
export { type AdapterTier, type Diagnostic, drawnMaterialType, TEXTURES_NEEDED } from './tiers.ts';
