import * as z from 'zod';
import type { Shimmer } from '../engine/analysis/shimmer.ts';
import { formatPercent } from '../engine/analysis/truth/marks.ts';
import { displayName, type Scene } from '../engine/scene/index.ts';
import { CAUSE_NAMES, TRUTH_CAUSES } from '../engine/shadows/problems.ts';
import { isWorse } from './baseline.ts';

/** The fields of `check --json` that one run is compared with another by. */
export const checkResultSchema = z.object({
  width: z.number(),
  height: z.number(),
  testedPixels: z.number(),
  wrongPercent: z.number(),
  causes: z.record(z.string(), z.number()),
  lights: z.array(z.object({ id: z.string() })),
  shimmer: z.array(z.object({ id: z.string(), percent: z.number() })).optional(),
  bytes: z.number().optional(),
  strictFailures: z.array(z.string()).optional(),
});
export type CheckResult = z.output<typeof checkResultSchema>;

/** The shares of wrong pixels that have grown, as sentences. A cure of one cause does not hide the growth of another. */
export function worseShares(now: CheckResult, before: CheckResult): string[] {
  const shares = [
    { name: 'Wrong pixels', is: now.wrongPercent, was: before.wrongPercent },
    ...TRUTH_CAUSES.map((cause) => ({
      name: CAUSE_NAMES[cause],
      is: now.causes[cause] ?? 0,
      was: before.causes[cause] ?? 0,
    })),
  ];
  return shares
    .filter(({ is, was }) => isWorse(is, was))
    .map(({ name, is, was }) => `${name}: ${formatPercent(is)}, up from ${formatPercent(was)}.`);
}

/** What was checked before and is not now. Its score would otherwise only improve. `wanted` names the lights that should cast. */
function lostCoverage(now: CheckResult, before: CheckResult, wanted: Map<string, string>): string[] {
  const lost = before.lights.filter(({ id }) => wanted.has(id) && !now.lights.some((light) => light.id === id));
  return [
    ...lost.map(({ id }) => `${wanted.get(id)} has lost its shadow map.`),
    ...(now.testedPixels === 0 && before.testedPixels > 0 ? ['No pixel is tested any more.'] : []),
  ];
}

/** What is both past its limit and worse than in the baseline, as sentences. */
export function worsenings(
  { scene, shimmers = [] }: { scene: Scene; shimmers?: Shimmer[] },
  now: CheckResult,
  before: CheckResult,
  flags: { maxWrong?: number; maxShimmer?: number },
): string[] {
  const casting = scene.lights.filter(({ enabled, shadows }) => enabled && shadows.enabled);
  const names = new Map(casting.map((light) => [light.id, displayName(light)]));
  const flickering = shimmers.flatMap(({ lightId, score }) => {
    const was = before.shimmer?.find(({ id }) => id === lightId)?.percent;
    const fails =
      was === undefined ? score > (flags.maxShimmer ?? 100) : score > (flags.maxShimmer ?? 0) && isWorse(score, was);
    return fails
      ? [`${names.get(lightId)}, shimmer: ${formatPercent(score)}, up from ${formatPercent(was ?? 0)}.`]
      : [];
  });
  return [
    ...(now.wrongPercent > (flags.maxWrong ?? 0) ? worseShares(now, before) : []),
    ...lostCoverage(now, before, names),
    ...flickering,
  ];
}
