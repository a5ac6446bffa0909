import { displayName } from '../../../scene/fields.ts';
import type { Scene } from '../../../scene/schema.ts';
import { formatBytes, formatMapSize, listNames } from '../../../text/format.ts';
import type { LightVerdict, PlanLimits } from '../../plan.ts';
import type { Cure } from '../../remedy.ts';
import { type Change, examine, largerBudgets, type Patient, settleForLess, stepsFor } from './cureSteps.ts';

const MAX_CURES = 3;

/**
 * The smallest changes that give an omitted light maps, or a reduced one its full size. Each is found by planning again.
 * Those with the fewest edits come first, and among them the ones that cost other lights least.
 */
export function admissionCures(scene: Scene, limits: PlanLimits, lightId: string): Cure[] {
  const before = examine(scene, limits, lightId);
  if (!before.verdict || before.verdict.status === 'admitted') return [];
  const obstacle = ({ status, reason }: LightVerdict): string | null =>
    reason ?? (status === 'reduced' && before.verdict.status === 'reduced' ? status : null);
  const treat = (changes: Change[]): Patient => examine(applyAll(changes, scene), limits, lightId);

  /** Every way on from these changes: each remedy at its mildest step that clears the obstacle, or else at its last. */
  const complete = (changes: Change[]): Change[][] => {
    const patient = treat(changes);
    const present = obstacle(patient.verdict);
    const adding = (step: Change): Change[] => [...changes.filter(({ field }) => field !== step.field), step];
    if (!present) {
      // A cure that raises the budget raises it to what the whole request needs, with the other changes made.
      const fullBudget = largerBudgets(patient).at(-1);
      const raisesBudget = fullBudget && changes.some(({ field }) => field === fullBudget.field);
      return raisesBudget ? complete(adding(fullBudget)) : [changes];
    }
    return stepsFor(patient).flatMap((remedy) => {
      const steps = remedy.filter(({ field, once }) => !once || !changes.some((made) => made.field === field));
      const step = steps.find((change) => obstacle(treat(adding(change)).verdict) !== present) ?? steps.at(-1);
      return step ? complete(adding(step)) : [];
    });
  };
  const needsAll = (changes: Change[]): boolean =>
    changes.every((_, i) => obstacle(treat(changes.toSpliced(i, 1)).verdict));

  const found = complete([]).filter(needsAll);
  if (found.length === 0 && before.verdict.status === 'reduced') found.push([settleForLess(before)]);

  const options = found
    .map((changes) => ({ changes, after: treat(changes) }))
    .map((option) => ({ ...option, ...losses(before, option.after) }))
    .sort((a, b) => a.changes.length - b.changes.length || a.harm - b.harm);
  // A longer cure is worth showing only if it does less harm than every one before it.
  const shortest = options[0]?.changes.length;
  return options
    .filter(({ changes, harm }, i) => changes.length === shortest || options.slice(0, i).every((o) => o.harm > harm))
    .filter(({ changes }, i, kept) => kept.findIndex((other) => fieldsOf(other.changes) === fieldsOf(changes)) === i)
    .slice(0, MAX_CURES)
    .map(({ changes, after, losers }) => ({
      label: listNames(
        changes.map(({ words }) => words),
        changes.length,
      ).replace(/^./, (first) => first.toUpperCase()),
      effect: describeEffect(before, after, losers),
      losers: losers.map(({ id }) => id),
      apply: (current) => applyAll(changes, current),
    }));
}

const applyAll = (changes: Change[], scene: Scene): Scene => changes.reduce((now, change) => change.apply(now), scene);

const fieldsOf = (changes: Change[]): string => String(changes.map(({ field }) => field).sort());

/** The new verdicts of the sources that lose, and the shares of their resolutions that they lose, added up. */
function losses(before: Patient, after: Patient): { losers: LightVerdict[]; harm: number } {
  const shrunk = before.admission.sources.flatMap((source) =>
    after.admission.lights
      .filter(({ id, resolution }) => id === source.id && resolution < source.resolution)
      .map((verdict) => ({ verdict, share: 1 - verdict.resolution / source.resolution })),
  );
  return { losers: shrunk.map(({ verdict }) => verdict), harm: shrunk.reduce((sum, { share }) => sum + share, 0) };
}

function describeEffect(before: Patient, { scene, verdict, admission }: Patient, losers: LightVerdict[]): string {
  const costs = losers.map((loser) => {
    const name = displayName(scene.lights[admission.lights.indexOf(loser)]);
    return loser.status === 'omitted' ? `${name} loses its shadow` : `${name} drops to ${formatMapSize(loser)}`;
  });
  const added = admission.allocatedBytes - before.admission.allocatedBytes;
  const harmless = added > 0 ? `No light loses; it takes ${formatBytes(added)} more` : 'No light loses';
  const reduced = verdict.status === 'reduced' ? ` This light gets ${formatMapSize(verdict)}.` : '';
  return `${costs.length > 0 ? listNames(costs, costs.length) : harmless}.${reduced}`;
}
