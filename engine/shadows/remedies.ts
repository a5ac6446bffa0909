import { distance } from '../math/vectors.ts';
import { displayName } from '../scene/fields.ts';
import { withLight } from '../scene/lights.ts';
import { type Posed, poseScene } from '../scene/pose.ts';
import type { Light, Scene } from '../scene/schema.ts';
import { unitSymbol } from '../scene/units.ts';
import { entityRemedies } from './entityRemedies.ts';
import { DEFAULT_ASPECT, type PlanLimits } from './plan.ts';
import { CAUSE_MEANINGS, type Cause, type Problem, type TruthCause, wallBesideAcne } from './problems.ts';
import { type Cure, type Remedy, withHeadroom } from './remedy.ts';
import { rulesOf } from './rules/registry.ts';

/** The smallest changes that give an omitted light maps, or a reduced one its full size. */
export function findCures(scene: Scene, limits: PlanLimits, lightId: string, aspect = DEFAULT_ASPECT): Cure[] {
  return rulesOf(scene).cures(scene, limits, lightId, aspect);
}

/** What can be done about a problem, the best first: settings of the scene's rules, then edits that hold under any. */
export function findRemedies(scene: Scene, limits: PlanLimits, problem: Problem): Remedy[] {
  const light = poseScene(scene).lights.find(({ id }) => id === problem.lightId);
  if (!light) return [];
  if (problem.cause === 'no-map') return findCures(scene, limits, light.id, problem.aspect);
  const causes: Cause[] = wallBesideAcne(scene, problem) ? ['wall-foot', 'acne'] : [problem.cause];
  const own = causes.flatMap((cause) => rulesOf(scene).remedies(scene, light, { ...problem, cause }, limits));
  return [...own, ...sceneRemedies(scene, light, problem)];
}

/** Why pixels are wrong, as a sentence in the terms of the scene's rules where they have one. */
export function explainProblem(scene: Scene, problem: Problem & { cause: TruthCause }): string {
  const wallId = wallBesideAcne(scene, problem);
  const wall = scene.entities.find(({ id }) => id === wallId);
  if (wall)
    return `The filter’s taps land on the lit side of ${displayName(wall)}, and draw a dark line along its foot. Smaller texels make it thinner.`;
  const light = poseScene(scene).lights.find(({ id }) => id === problem.lightId);
  const own = light && problem.evidence && rulesOf(scene).explainProblem(scene, light, problem);
  return own ?? CAUSE_MEANINGS[problem.cause];
}

function sceneRemedies(scene: Scene, light: Posed<Light>, { cause, evidence }: Problem): Remedy[] {
  const point = evidence?.points[0];
  const open = (label: string, tool: 'lightLists' | 'shader'): Remedy[] =>
    point ? [{ label, tool, subject: { kind: 'entity', id: point.receiverId } }] : [];

  switch (cause) {
    case 'out-of-range': {
      if (!point) return [];
      const range = withHeadroom(distance(light.position, point.position));
      const apply = (now: Scene): Scene => withLight(now, light.id, (lamp) => ({ ...lamp, range }));
      return [
        {
          label: `Extend its range to ${range} ${unitSymbol(scene.settings)}`,
          effect: 'It then reaches this point.',
          apply,
        },
      ];
    }
    case 'not-listed':
      return open('See the light list', 'lightLists');
    case 'legacy-shader':
      return open('Open the shader', 'shader');
    case 'outside-cone':
    case 'masked':
    case 'no-strength':
      return [{ label: `Select ${displayName(light)}`, tool: 'inspector', subject: { kind: 'light', id: light.id } }];
    default:
      return point ? entityRemedies(scene, rulesOf(scene).casting(poseScene(scene), light), cause, point) : [];
  }
}
