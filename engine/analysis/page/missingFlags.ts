import { distanceToBounds } from '../../math/bounds.ts';
import { frustumPoint } from '../../math/frustum.ts';
import { add, clamp, distance, dot, normalized, RADIANS, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { Material } from '../../scene/material.ts';
import { poseScene } from '../../scene/pose.ts';
import { castRay, type RayHit } from '../../scene/rays.ts';
import { type Light, partMaterial, type Scene } from '../../scene/schema.ts';

/** By entity id, the share of the picture, as a percentage, that lacks a shadow for want of its flag. */
export interface MissingFlags {
  casters: Map<string, number>;
  receivers: Map<string, number>;
}

/** A ray is tested against every entity's box, so a large scene gets fewer. */
const RAYS = { min: 400, max: 6000, boxTests: 2e7 };
/** A shadow ray starts this share of the way back to the eye. */
const LIFT = 1e-4;

/** Whether a material is solid and takes light. A sky, a bulb or a pane of glass is seldom meant to cast. */
export const isSolid = ({ alphaMode, color }: Material): boolean =>
  alphaMode !== 'blend' && color.some((channel) => channel > 0);

/** The direction and distance to a light, if it reaches a point that faces it. */
function wayTo(light: Light, { position, normal }: RayHit): { direction: Vec3; far: number } | null {
  const isSun = light.type === 'directional';
  const direction = normalized(isSun ? scaled(light.direction, -1) : subtract(light.position, position));
  const far = isSun ? Infinity : distance(light.position, position);
  const isInCone =
    light.type !== 'spot' || -dot(direction, normalized(light.direction)) > Math.cos(light.outerAngle * RADIANS);
  return dot(direction, normal) > 0 && (isSun || far < light.range) && isInCone ? { direction, far } : null;
}

/** Traces a coarse grid of the camera's rays on the CPU, and a shadow ray from each to these lights, with the flags ignored. */
export function findMissingFlags(stored: Scene, lights: Light[], aspect: number): MissingFlags {
  const found: MissingFlags = { casters: new Map(), receivers: new Map() };
  const scene = poseScene(stored);
  const graph = new SceneGraph(scene);
  const { entities } = scene;
  if (entities.every(({ mesh, castShadows, receiveShadows }) => !mesh || (castShadows && receiveShadows))) return found;
  const frustum = cameraFrustum(scene.camera, aspect);
  const rows = Math.ceil(Math.sqrt(clamp(RAYS.boxTests / entities.length, RAYS.min, RAYS.max) / aspect));
  const columns = Math.ceil(rows * aspect);
  const materialOf = ({ index, part }: RayHit): Material => partMaterial(entities[index], part);
  const encloses = (index: number, point: Vec3): boolean => distanceToBounds(graph.worldBounds(index), point) === 0;

  /** The entity whose flag keeps a shadow from a point. */
  function culprit(seen: RayHit, origin: Vec3, light: Light): [Map<string, number>, string] | undefined {
    const way = wayTo(light, seen);
    if (!way) return undefined;
    const blocker = (accept: (hit: RayHit) => boolean): RayHit | null =>
      castRay(graph, origin, way.direction, way.far, (hit) => hit.index !== seen.index && accept(hit));
    const receiver = entities[seen.index];
    if (blocker(({ index }) => entities[index].castShadows))
      return receiver.receiveShadows ? undefined : [found.receivers, receiver.id];
    // What surrounds the light is its fitting, and what surrounds the camera is a room or a sky that the light is meant to enter.
    const isShell = (index: number): boolean =>
      encloses(index, frustum.eye) || (light.type !== 'directional' && encloses(index, light.position));
    const hit = receiver.receiveShadows && blocker((each) => isSolid(materialOf(each)) && !isShell(each.index));
    return hit ? [found.casters, entities[hit.index].id] : undefined;
  }

  for (let pixel = 0; pixel < rows * columns; pixel++) {
    const [x, y] = [
      (2 * ((pixel % columns) + 0.5)) / columns - 1,
      (2 * (Math.floor(pixel / columns) + 0.5)) / rows - 1,
    ];
    const [start, end] = [frustumPoint(frustum, x, y, frustum.near), frustumPoint(frustum, x, y, frustum.far)];
    const direction = normalized(subtract(end, start));
    const isShown = (hit: RayHit): boolean =>
      materialOf(hit).alphaMode !== 'blend' && (hit.isFront || materialOf(hit).twoSided);
    const seen = castRay(graph, start, direction, distance(start, end), isShown);
    if (!seen) continue;
    const origin = add(seen.position, scaled(seen.normal, LIFT * (seen.distance + frustum.near)));
    const [tally, id] = lights.map((light) => culprit(seen, origin, light)).find(Boolean) ?? [];
    if (tally && id) tally.set(id, (tally.get(id) ?? 0) + 100 / (rows * columns));
  }
  return found;
}
