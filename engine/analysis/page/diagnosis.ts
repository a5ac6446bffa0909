import { displayName } from '../../scene/fields.ts';
import type { Scene } from '../../scene/schema.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import { CAUSE_NAMES } from '../../shadows/problems.ts';
import { explainProblem, findRemedies } from '../../shadows/remedies.ts';
import type { Remedy } from '../../shadows/remedy.ts';
import { MAX_DIFFERING_PERCENT } from '../agreement.ts';
import { byUrgency, findPageFaults, type PageFinding } from './findings.ts';
import type { PageVerdict } from './judgePage.ts';

export interface Diagnosis extends Omit<PageFinding, 'cure'> {
  remedies: Remedy[];
}

/** Wrong pixels below this percentage are what any sound map has. */
const MIN_PERCENT = 0.02;

export const shareOf = (count: number, total: number): number => (total === 0 ? 0 : (100 * count) / total);

/** Everything that is wrong with a page's shadows, the first thing to mend first. Without a verdict, only what needs no GPU. */
export function diagnosePage(scene: Scene, limits: PlanLimits, verdict?: PageVerdict): Diagnosis[] {
  const differing = verdict ? shareOf(verdict.differs, verdict.compared) : 0;
  const isStale = differing > MAX_DIFFERING_PERCENT;
  const casts = scene.lights.some(({ enabled, shadows }) => enabled && shadows.enabled);
  const faults = findPageFaults(scene).map(({ cure, ...finding }): Diagnosis => {
    // Our picture has fresh maps, so where the page differs from it, its frozen ones are out of date.
    const proven = finding.code === 'frozen-maps' && (isStale || !casts);
    return { ...finding, ...(proven && { certain: true, percent: differing || null }), remedies: [cure] };
  });
  const problems = (verdict?.problems ?? [])
    .filter(({ percent, cause }) => percent >= MIN_PERCENT && (cause !== 'no-map' || casts))
    .map((problem): Diagnosis => {
      const light = scene.lights.find(({ id }) => id === problem.lightId);
      return {
        ...{ code: problem.cause, certain: false, percent: problem.percent },
        title: `${CAUSE_NAMES[problem.cause]}${light ? `, ${displayName(light)}` : ''}`,
        explanation: explainProblem(scene, problem),
        remedies: findRemedies(scene, limits, problem),
      };
    });
  return byUrgency([...faults, ...problems]);
}
