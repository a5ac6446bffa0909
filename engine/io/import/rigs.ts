import { bindTracks } from '../../scene/animation/edits.ts';
import { frozenScene } from '../../scene/animation/freeze.ts';
import { allowed } from '../../scene/animation/properties.ts';
import { deforms } from '../../scene/deform.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { createScene, type Entity, type Scene } from '../../scene/schema.ts';
import { checkPosedVertices } from '../content.ts';
import type { ModelBuilder } from './builder.ts';

/** Readies a model's skins and morph targets for editing, whatever format it came from. */
export function finishRigs(builder: ModelBuilder, title: string): void {
  checkPosedVertices(builder, 'The model');
  if (builder.clips.length === 0) {
    if (builder.entities.some(deforms)) bakeRestPose(builder);
    return;
  }
  const animated = new Set(builder.clips.flatMap(({ tracks }) => tracks.map(({ target }) => target)));
  // A scene file hides whatever has a scale of zero, and then no clip could make it grow.
  for (const entity of builder.entities)
    if (animated.has(entity.id)) entity.scale = allowed('scale', entity.scale) as Entity['scale'];
  freeSkinnedMeshes(builder, title);
}

/** With no clips, a rig would only be in the way. The meshes keep their pose, and the joints that hold nothing go. */
function bakeRestPose(builder: ModelBuilder): void {
  const { entities, assets } = builder;
  const joints = new Set(entities.flatMap(({ skin }) => skin?.joints ?? []));
  const frozen = frozenScene({ ...createScene(), entities, assets });
  const graph = new SceneGraph({ entities, assets: {} });
  const parents = new Set([...builder.lights, ...builder.cameras].map(({ parent }) => parent));
  const withAncestors = (chosen: (entity: Entity) => boolean): Set<number> => {
    const found = new Set([...entities.keys()].filter((index) => chosen(entities[index])));
    for (const index of found) if (graph.parentOf(index) >= 0) found.add(graph.parentOf(index));
    return found;
  };
  const needed = withAncestors(({ id, mesh }) => mesh !== null || parents.has(id));
  const rig = [...withAncestors(({ id }) => joints.has(id))].filter((index) => !needed.has(index));
  const dropped = new Set(graph.withDescendants(graph.topmost(rig)));

  const kept = frozen.entities.filter((_, index) => !dropped.has(index));
  const used = new Set(kept.map(({ mesh }) => mesh));
  entities.length = 0;
  for (const entity of kept) entities.push(entity);
  for (const [reference, asset] of Object.entries(frozen.assets)) {
    if (asset.type === 'mesh' && !used.has(reference)) delete assets[reference];
    else assets[reference] = asset;
  }
}

/**
 * Only its joints place a skinned mesh, so dragging one would do nothing. Where nothing else depends on its transform,
 * the joints are measured from its parent instead, and the transform is the user's. A mesh with no parent gets a group
 * that holds the whole model.
 */
function freeSkinnedMeshes(builder: ModelBuilder, title: string): void {
  const { entities, lights, cameras, clips } = builder;
  const bound = new Set([
    ...[...entities, ...lights, ...cameras].map(({ parent }) => parent),
    ...entities.flatMap(({ skin }) => skin?.joints ?? []),
    ...clips.flatMap(({ tracks }) =>
      tracks.flatMap(({ target, property }) => (property === 'morphWeights' ? [] : target)),
    ),
  ]);
  // A mirroring transform still decides which way the triangles face.
  const free = entities.filter(({ id, skin, scale }) => skin && !bound.has(id) && scale[0] * scale[1] * scale[2] >= 0);
  if (free.some(({ parent }) => parent === null)) {
    const top = [...entities, ...lights, ...cameras].filter(({ parent }) => parent === null);
    const group = builder.addEntity({ name: title });
    entities.unshift(entities.pop() as Entity);
    for (const item of top) item.parent = group;
  }
  for (const entity of free) {
    const skin = { ...entity.skin, space: entity.parent };
    Object.assign(entity, { skin, position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] });
  }
}

/** Gives a staged model its clips. It stays in its rest pose. */
export function withImportedClips(scene: Scene, { clips }: ModelBuilder, model: string): Scene {
  if (clips.length === 0) return scene;
  return bindTracks({ ...scene, animation: { ...scene.animation, clips: clips.map((clip) => ({ ...clip, model })) } });
}
