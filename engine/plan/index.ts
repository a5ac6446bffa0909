export { explainVerdict } from './explain.ts';
export type { ShadowFilter } from './filters.ts';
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
export { cameraFrustum, type Frustum, frustumCorners, frustumPoint } from './projection.ts';
export type { ShadowLayer } from './shadowLayers.ts';
export { type PlanSummary, summarizePlan } from './summary.ts';
export { type AdapterTier, type Diagnostic, drawnMaterialType, TEXTURES_NEEDED } from './tiers.ts';
export { formatBytes, formatMapSize, listNames } from './wording.ts';
