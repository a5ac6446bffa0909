export { AUDIT_SIZE, type Audit, type AuditOptions, auditLevel } from './auditLevel.ts';
export { type AuditFinding, FINDING_NAMES, type FindingCause } from './findings.ts';
export { type FloorPlan, placeOnPlan } from './floorPlan.ts';
export { auditPage } from './page.ts';
export { type LevelTuning, tuneLevel } from './tuneLevel.ts';
export { type AuditView, DEFAULT_STEPS, DEFAULT_VIEWS, sceneInView, type ViewOptions } from './views.ts';
export { cureOf, findingNames, formatMoment, formatPlace, summarizeAudit } from './wording.ts';
