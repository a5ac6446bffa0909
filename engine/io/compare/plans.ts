import { displayName } from '../../scene/fields.ts';
import type { Scene } from '../../scene/schema.ts';
import type { LightVerdict, Plan } from '../../shadows/plan.ts';
import { formatBytes, formatMapSize } from '../../text/format.ts';
import type { Difference } from './settings.ts';

/** The part of a plan that is kept in a report and compared. */
export interface PlanOutcome extends Pick<Plan, 'budgetBytes' | 'allocatedBytes'> {
  lights: (Pick<LightVerdict, 'id' | 'rank' | 'resolution' | 'layers' | 'bytes'> & {
    status: string;
    reason: string | null;
  })[];
  diagnostics: { code: string; message: string }[];
}

/** "rank 2, 4 × 2048², 64 MiB", or why there is no map. */
export function describeVerdict(verdict: PlanOutcome['lights'][number] | undefined): string {
  if (!verdict) return 'absent';
  if (verdict.status === 'omitted') return `no shadow (${verdict.reason})`;
  const reduced = verdict.status === 'reduced' ? ' (reduced)' : '';
  return `rank ${verdict.rank}, ${formatMapSize(verdict)}${reduced}, ${formatBytes(verdict.bytes)}`;
}

/** Every way in which two plans differ. `lights` gives the names of the lights in either. */
export function diffPlans(a: PlanOutcome, b: PlanOutcome, lights: Scene['lights']): Difference[] {
  const names = new Map(lights.map((light) => [light.id, displayName(light)]));
  const row = (subject: string, field: string, show: (plan: PlanOutcome) => string): Difference => ({
    subject,
    field,
    a: show(a),
    b: show(b),
  });
  return [
    row('Plan', 'allocated', (plan) => formatBytes(plan.allocatedBytes)),
    row('Plan', 'fallbacks', (plan) => plan.diagnostics.map(({ code }) => code).join(', ') || 'none'),
    ...[...new Set([...a.lights, ...b.lights].map(({ id }) => id))].map((id) =>
      row(`Light ${names.get(id) ?? id}`, 'maps', (plan) =>
        describeVerdict(plan.lights.find((light) => light.id === id)),
      ),
    ),
  ].filter((difference) => difference.a !== difference.b);
}
