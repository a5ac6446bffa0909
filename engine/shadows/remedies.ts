import { distance } from '../math/vectors.ts';
import { displayName } from '../scene/fields.ts';
import { withLight } from '../scene/lights.ts';
import { poseScene } from '../scene/pose.ts';
import type { Entity, Light, Scene } from '../scene/schema.ts';
import type { PlanLimits } from './plan.ts';
import { CAUSE_MEANINGS, type Problem, type TruthCause } from './problems.ts';
import { type Cure, type EditRemedy, type Remedy, withHeadroom } from './remedy.ts';
import { rulesOf } from './rules/registry.ts';

/** The smallest changes that give an omitted light maps, or a reduced one its full size. */
export function findCures(scene: Scene, limits: PlanLimits, lightId: string): Cure[] {
  return rulesOf(scene).cures(scene, limits, lightId);
}

/** What can be done about a problem, the best first: settings of the scene's rules, then edits that hold under any. */
export function findRemedies(scene: Scene, limits: PlanLimits, problem: Problem): Remedy[] {
  const light = poseScene(scene).lights.find(({ id }) => id === problem.lightId);
  if (!light) return [];
  if (problem.cause === 'no-map') return findCures(scene, limits, light.id);
  return [...rulesOf(scene).remedies(scene, light, problem, limits), ...sceneRemedies(scene, light, problem)];
}

/** Why pixels are wrong, as a sentence in the terms of the scene's rules where they have one. */
export function explainProblem(scene: Scene, problem: Problem & { cause: TruthCause }): string {
  const light = poseScene(scene).lights.find(({ id }) => id === problem.lightId);
  const own = light && problem.evidence && rulesOf(scene).explainProblem(scene, light, problem);
  return own ?? CAUSE_MEANINGS[problem.cause];
}

function sceneRemedies(scene: Scene, light: Light, { cause, evidence }: Problem): Remedy[] {
  const point = evidence?.points[0];
  const [receiver, blocker] = [point?.receiverId, point?.blocker?.id].map((id) =>
    scene.entities.find((entity) => entity.id === id),
  );
  const open = (label: string, tool: 'lightLists' | 'shader'): Remedy[] =>
    receiver ? [{ label, tool, subject: { kind: 'entity', id: receiver.id } }] : [];

  switch (cause) {
    case 'out-of-range': {
      if (!point) return [];
      const range = withHeadroom(distance(light.position, point.position));
      const apply = (now: Scene): Scene => withLight(now, light.id, (lamp) => ({ ...lamp, range }));
      return [{ label: `Extend its range to ${range} m`, effect: 'It then reaches this point.', apply }];
    }
    case 'receiver-flag':
      return receiver ? [flagRemedy(receiver, 'receive', { receiveShadows: true })] : [];
    case 'caster-flag':
      return blocker ? [flagRemedy(blocker, 'cast', { castShadows: true })] : [];
    case 'not-listed':
      return open('See the light list', 'lightLists');
    case 'legacy-shader':
      return open('Open the shader', 'shader');
    case 'outside-cone':
    case 'masked':
    case 'no-strength':
      return [{ label: `Select ${displayName(light)}`, tool: 'inspector', subject: { kind: 'light', id: light.id } }];
    default:
      return [];
  }
}

function flagRemedy(entity: Entity, verb: string, changes: Partial<Entity>): EditRemedy {
  return {
    label: `Let ${displayName(entity)} ${verb} shadows`,
    effect: 'This holds for every light.',
    apply: (scene) => ({
      ...scene,
      entities: scene.entities.map((each) => (each.id === entity.id ? { ...each, ...changes } : each)),
    }),
  };
}
