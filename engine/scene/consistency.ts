import { distance } from '../math/vectors.ts';
import { findAsset } from './assets.ts';
import { SceneGraph } from './graph.ts';
import { attachmentParents } from './pose.ts';
import { type Scene, sceneSchema } from './schema.ts';

/**
 * Counts references to things that the scene lacks, loops of parents, and fields that contradict each other.
 * Two patches that are each valid can cause these when one is taken back and the other stays.
 */
export function countInconsistencies(scene: Scene): number {
  const { settings, camera, cameras, lights, entities, assets } = scene;
  const graph = new SceneGraph(scene);
  const shaders = new Set(scene.shaders.map(({ id }) => id));
  const isMissing = (reference: string | null | undefined): boolean =>
    !!reference?.startsWith('asset:') && !findAsset(assets, reference);
  const materials = entities.flatMap(({ material, extraMaterials }) => [material, ...extraMaterials]);
  return [
    !sceneSchema.shape.settings.safeParse(settings).success,
    ...[camera, ...cameras].map(({ near, far, position, target }) => near >= far || distance(position, target) === 0),
    ...lights.map((light) => isMissing(light.cookie) || (light.type === 'spot' && light.innerAngle > light.outerAngle)),
    ...attachmentParents(scene).map((parent) => graph.indexOf(parent) < 0),
    // The graph takes as roots both the entities whose parent is missing and one of each loop.
    ...entities.map(({ mesh, parent }, index) => isMissing(mesh) || (parent !== null && graph.parentOf(index) < 0)),
    ...materials.map(({ shader }) => shader !== null && !shaders.has(shader)),
    ...materials.flatMap(({ layers, maps }) => [...layers, ...Object.values(maps)].map((use) => isMissing(use?.image))),
  ].filter(Boolean).length;
}
