import type { Truth } from '../engine/analysis/truth/traceTruth.ts';
import { displayName, InputError, type Scene } from '../engine/scene/index.ts';
import type { PlanLimits } from '../engine/shadows/plan.ts';
import { CAUSE_NAMES, type Problem, TRUTH_CAUSES } from '../engine/shadows/problems.ts';
import { explainProblem, findRemedies } from '../engine/shadows/remedies.ts';
import { listNames } from '../engine/text/format.ts';

/** By id, or else by the name that `plan` shows. */
export function findLight({ lights }: Scene, wanted: string): string {
  const light = lights.find(({ id }) => id === wanted) ?? lights.find(({ name }) => name === wanted);
  if (light?.enabled) return light.id;
  if (light) throw new InputError(`The light "${wanted}" is switched off.`);
  const ids = lights.map(({ id }) => `"${id}"`);
  throw new InputError(`There is no light "${wanted}". The scene has ${listNames(ids, 12) || 'none'}.`);
}

export function lightName({ lights }: Scene, lightId: string): string {
  const light = lights.find(({ id }) => id === lightId);
  return light ? displayName(light) : lightId;
}

/** The best remedy as a sentence with a space before it, or nothing. */
export function describeCure(scene: Scene, limits: PlanLimits, problem: Problem): string {
  const [remedy] = findRemedies(scene, limits, problem);
  return remedy ? ` Cure: ${remedy.label}.` : '';
}

/** A line for each cause that a light has, the most common first, and then an empty one. */
export function describeProblems(scene: Scene, limits: PlanLimits, { lights, width, height }: Truth): string[] {
  const lines = lights.flatMap(({ lightId, causes, evidence }) =>
    TRUTH_CAUSES.filter((cause) => causes[cause] > 0)
      .sort((a, b) => causes[b] - causes[a])
      .map((cause) => {
        const problem = { lightId, cause, evidence: evidence[cause], aspect: width / height };
        const title = `${lightName(scene, lightId)}, ${CAUSE_NAMES[cause].toLowerCase()}`;
        return `${title}: ${explainProblem(scene, problem)}${describeCure(scene, limits, problem)}`;
      }),
  );
  return lines.length > 0 ? [...lines, ''] : [];
}
