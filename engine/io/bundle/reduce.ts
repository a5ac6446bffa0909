import { Box3, Triangle, Vector3 } from 'three';
import type { Vec3 } from '../../math/vectors.ts';
import { add, distance, normalized, scaled } from '../../math/vectors.ts';
import { adoptEdit } from '../../scene/animation/edits.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { attachmentParents, type PosedScene, poseScene } from '../../scene/pose.ts';
import { createMaterial, type Entity, type Scene } from '../../scene/schema.ts';
import { usedAssets } from '../scene/assets.ts';

/** What a probe found at a pixel. */
export interface ProbedRay {
  eye: Vec3;
  /** Where the pixel's ray ends. */
  point: Vec3;
  /** The receiver, and the casters that its filter taps met. */
  entityIds: string[];
}

/** Filter taps fall beside the exact ray. This fraction of the distance to the camera is a few texels of a coarse map. */
const MARGIN = 0.02;

/**
 * Smaller scenes that may give the same pixel, the smallest first: with only the entities that the probe named, and then
 * with all that could shade the pixel's ray, as fog and see-through surfaces need. The caller must draw them to find out.
 */
export function reducedScenes(scene: Scene, ray: ProbedRay): Scene[] {
  const graph = new SceneGraph(scene);
  const named = ray.entityIds.map((id) => graph.indexOf(id)).filter((index) => index >= 0);
  const fewest = new Set(named);
  const near = new Set([...named, ...betweenRayAndLights(poseScene(scene), graph, ray)]);
  return (near.size > fewest.size ? [fewest, near] : [fewest]).map((kept) => keepOnly(scene, graph, kept));
}

function betweenRayAndLights({ lights }: PosedScene, graph: SceneGraph, { eye, point }: ProbedRay): number[] {
  const triangle = (...corners: Vec3[]): Triangle => new Triangle(...corners.map((corner) => new Vector3(...corner)));
  const { min, max } = graph.meshBounds();
  const across = Math.min(distance(min, max), Number.MAX_SAFE_INTEGER) + distance(eye, point);
  const triangles = lights.flatMap((light) => {
    if (!light.enabled) return [];
    if (light.type !== 'directional') return [triangle(eye, point, light.position)];
    const [aboveEye, abovePoint] = [eye, point].map((from) => add(from, scaled(normalized(light.direction), -across)));
    return [triangle(eye, point, abovePoint), triangle(eye, abovePoint, aboveEye)];
  });
  triangles.push(triangle(eye, point, point));
  const margin = distance(eye, point) * MARGIN;
  return [...graph.entities.keys()].filter((index) => {
    if (!graph.shown[index]) return false;
    if (!graph.meshes[index]) return graph.entities[index].particles !== null;
    const box = new Box3().setFromArray(graph.boxes.subarray(index * 6, index * 6 + 6)).expandByScalar(margin);
    return triangles.some((each) => box.intersectsTriangle(each));
  });
}

/** Joints, and the ancestors of entities, lights and cameras, stay for their transforms, as bare groups. Assets and shaders that nothing uses any more go too. */
function keepOnly(scene: Scene, graph: SceneGraph, kept: Set<number>): Scene {
  const ancestors = new Set<number>();
  const parents = [...kept].map((index) => graph.parentOf(index));
  const joints = [...kept].flatMap((index) => {
    const { skin } = scene.entities[index];
    return skin ? [...skin.joints, skin.space ?? ''] : [];
  });
  for (const parent of [...parents, ...[...attachmentParents(scene), ...joints].map((id) => graph.indexOf(id))])
    for (let up = parent; up >= 0; up = graph.parentOf(up)) ancestors.add(up);
  const bare = { mesh: null, particles: null, skin: null, material: createMaterial(), extraMaterials: [] };
  const entities = scene.entities.flatMap((entity, index): Entity[] => {
    if (kept.has(index)) return [entity];
    return ancestors.has(index) ? [{ ...entity, ...bare }] : [];
  });
  const used = new Set(
    entities.flatMap((entity) => [entity.material, ...entity.extraMaterials]).map(({ shader }) => shader),
  );
  const reduced = adoptEdit(scene, {
    ...scene,
    entities,
    imports: [],
    shaders: scene.shaders.filter(({ id }) => used.has(id)),
  });
  return { ...reduced, assets: usedAssets(reduced) };
}
