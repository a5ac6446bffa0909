import { displayName } from '../../../scene/fields.ts';
import { formatBytes, listNames } from '../../../text/format.ts';
import type { Diagnostic } from '../../diagnostics.ts';
import type { Allocation } from '../../plan.ts';

/** For rules under which the budget omits no light. */
export function budgetDiagnostics({ allocatedBytes, budgetBytes, sources }: Allocation): Diagnostic[] {
  if (allocatedBytes <= budgetBytes) return [];
  const message = `The shadow maps take ${formatBytes(allocatedBytes)}, and the budget is ${formatBytes(budgetBytes)}. Make some smaller, or let fewer lights cast.`;
  return [
    { code: 'over-budget', message, ids: sources.map(({ id }) => id), needed: allocatedBytes, present: budgetBytes },
  ];
}

/** A diagnostic about some lights or entities, or none if there are none. `say` gets their names as a list. */
export function diagnose(
  code: string,
  subjects: { id: string; name: string }[],
  say: (names: string) => string,
): Diagnostic[] {
  if (subjects.length === 0) return [];
  return [{ code, message: say(listNames(subjects.map(displayName), 8)), ids: subjects.map(({ id }) => id) }];
}
