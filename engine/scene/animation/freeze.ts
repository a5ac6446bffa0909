import { assetReference } from '../assets.ts';
import { deforms } from '../deform.ts';
import { displayName } from '../fields.ts';
import { SceneGraph } from '../graph.ts';
import { encodeMesh } from '../mesh.ts';
import type { Entity, Scene } from '../schema.ts';
import { animationSchema } from './schema.ts';

/** The scene as it stands, with no clips, skins or morph targets: each posed mesh becomes a plain one. */
export function frozenScene(scene: Scene): Scene {
  const animation = animationSchema.parse({});
  if (!scene.entities.some(deforms))
    return scene.animation.clips.length > 0 || scene.animation.rest ? { ...scene, animation } : scene;
  const { meshes } = new SceneGraph(scene);
  const assets = { ...scene.assets };
  const entities = scene.entities.map((entity, index): Entity => {
    if (!deforms(entity)) return entity;
    const plain = { ...entity, skin: null, morphWeights: [] };
    const mesh = meshes[index];
    if (!mesh?.rest) return plain;
    const bytes = encodeMesh({ ...mesh, partSizes: mesh.parts.map(({ indexCount }) => indexCount) });
    const reference = assetReference(bytes);
    assets[reference] ??= { type: 'mesh', name: assets[entity.mesh ?? '']?.name ?? displayName(entity), bytes };
    return { ...plain, mesh: reference };
  });
  return { ...scene, entities, assets, animation };
}
