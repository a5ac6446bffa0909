import * as z from 'zod';
import {
  type Audit,
  type AuditFinding,
  FINDING_NAMES,
  findingNames,
  formatPlace,
} from '../engine/analysis/audit/index.ts';
import { PLACELESS } from '../engine/analysis/audit/merge.ts';
import { formatPercent } from '../engine/analysis/truth/marks.ts';
import { type Bounds, expandBounds } from '../engine/math/bounds.ts';
import { fromMetres } from '../engine/scene/units.ts';
import { isWorse } from './baseline.ts';

const point = z.tuple([z.number(), z.number(), z.number()]);

/** The fields of `audit --json` that one run is compared with another by. */
export const auditResultSchema = z.object({
  width: z.number(),
  height: z.number(),
  wrongPercent: z.number(),
  testedViews: z.number(),
  peakBytes: z.number(),
  findings: z.array(
    z.object({
      cause: z.string(),
      light: z.string(),
      wrongPercent: z.number(),
      bounds: z.object({ min: point, max: point }),
    }),
  ),
});
export type AuditResult = z.output<typeof auditResultSchema>;

const overlap = (a: Bounds, b: Bounds): boolean =>
  [0, 1, 2].every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);

/** The findings past `maxWrong` that are new or have grown, and a worst view that has, as sentences. */
export function worseFindings(audit: Audit, before: AuditResult, maxWrong = 0): string[] {
  const earlier = ({ problem, bounds }: AuditFinding): number | undefined => {
    const place = expandBounds(bounds, fromMetres(1, audit.scene.settings));
    const same = before.findings.filter(
      ({ cause, light, bounds: held }) =>
        light === problem.lightId &&
        (cause === 'pop' ? 'no-map' : cause) === problem.cause &&
        (PLACELESS.includes(problem.cause) || overlap(place, held)),
    );
    // Findings that were apart may have merged since.
    return same.length > 0 ? same.reduce((sum, { wrongPercent }) => sum + wrongPercent, 0) : undefined;
  };
  const grown = audit.findings.flatMap((finding) => {
    const was = earlier(finding);
    if (finding.wrongPercent <= maxWrong || !isWorse(finding.wrongPercent, was ?? 0)) return [];
    const title = `${FINDING_NAMES[finding.cause]} of ${findingNames(audit, finding).light} at ${formatPlace(finding.position)}`;
    return [
      `${title}: ${formatPercent(finding.wrongPercent)}, ${was === undefined ? 'which is new' : `up from ${formatPercent(was)}`}.`,
    ];
  });
  const viewIsWorse =
    grown.length === 0 && audit.wrongPercent > maxWrong && isWorse(audit.wrongPercent, before.wrongPercent);
  return [
    ...grown,
    ...(viewIsWorse
      ? [`The worst view: ${formatPercent(audit.wrongPercent)}, up from ${formatPercent(before.wrongPercent)}.`]
      : []),
    ...(before.testedViews > 0 && audit.views.every(({ tested }) => tested === 0)
      ? ['No pixel is tested any more.']
      : []),
  ];
}
