export { type Diagnosis, diagnosePage, shareOf } from './diagnosis.ts';
export { findPageFaults, lightsToJudge, type PageFinding } from './findings.ts';
export { judgePage, PAGE_MARK, type PageVerdict, type PageVisibility } from './judgePage.ts';
