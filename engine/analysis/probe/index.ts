export {
  describeProbe,
  type Fact,
  lightFacts,
  lookupFacts,
  lookupTitle,
  probedEntities,
  surfaceFacts,
  unlitTerms,
} from './describe.ts';
export { FINDINGS, type Finding, findingLabel } from './findings.ts';
export { pixelShowing, probePixel } from './probePixel.ts';
export { probedProblem } from './problem.ts';
export type * from './result.ts';
