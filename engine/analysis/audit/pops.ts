import { add, distance, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import { type Posed, poseScene } from '../../scene/pose.ts';
import type { Camera, Scene } from '../../scene/schema.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Fault } from './merge.ts';
import { leastSpots } from './spots.ts';
import { playerCamera } from './standingViews.ts';
import { type AuditView, type ChosenViews, sceneAtMoment } from './views.ts';

/** Two views a hair apart. The light has a map in one and none in the other. */
export interface Crossing {
  mapped: Posed<Camera>;
  unmapped: AuditView;
}

const MAX_STARTS = 6;
const MAX_SPOTS = 400;
const BISECTIONS = 8;

/**
 * For a light that lacks a map in some views: a place where a player who walks or turns from one of them gives it one.
 * The plan needs no GPU, so the place is found by bisection. The shadow pops there if that view shows it.
 */
export function findCrossing(
  stored: Scene,
  chosen: ChosenViews,
  fault: Fault,
  limits: PlanLimits,
  aspect: number,
): Crossing | null {
  for (const { score } of fault.sights.slice(0, MAX_STARTS)) {
    const { camera: start, moment } = score.view;
    const scene = poseScene(sceneAtMoment(stored, moment));
    const hasMap = (camera: Posed<Camera>): boolean =>
      rulesOf(scene)
        .admit({ ...scene, camera }, limits, aspect)
        .sources.some(({ id }) => id === fault.lightId);
    const { position, target } = start;
    const sight = subtract(target, position);
    const turns = [0.4, -0.4, 0.8, -0.8].map((angle) => {
      const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
      return {
        ...start,
        target: add(position, [sight[0] * cos + sight[2] * sin, sight[1], sight[2] * cos - sight[0] * sin]),
      };
    });
    const givesMap = (camera: Posed<Camera>): boolean =>
      chosen.level.rays.sees(position, camera.position) && hasMap(camera);
    const end = turns.find(givesMap) ?? firstWalk(chosen, start, givesMap);
    if (!end || hasMap(start)) continue;

    let [unmapped, mapped] = [start, end];
    for (let i = 0; i < BISECTIONS; i++) {
      const middle = {
        ...start,
        position: midpoint(unmapped.position, mapped.position),
        target: midpoint(unmapped.target, mapped.target),
      };
      if (hasMap(middle)) mapped = middle;
      else unmapped = middle;
    }
    return { mapped, unmapped: { camera: { ...unmapped, name: '' }, moment, own: false } };
  }
  return null;
}

/** The nearest spot's camera that `accepts` takes. The player goes on facing the same way, as when strafing, so that the shadow stays in view. */
function firstWalk(
  { level, spots }: ChosenViews,
  start: Posed<Camera>,
  accepts: (camera: Posed<Camera>) => boolean,
): Posed<Camera> | undefined {
  const sight = subtract(start.target, start.position);
  for (const { eye } of leastSpots(spots, (spot) => distance(spot.eye, start.position), MAX_SPOTS)) {
    const { position, target } = playerCamera(level, eye, add(eye, sight));
    const camera = { ...start, position, target };
    if (accepts(camera)) return camera;
  }
  return undefined;
}

const midpoint = (a: Vec3, b: Vec3): Vec3 => scaled(add(a, b), 0.5);
