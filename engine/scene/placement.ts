import type { Entity } from './schema.ts';

/** The entity with a new transform. Naming every field is many times quicker than spreading, which counts when thousands move at once. */
export function placedEntity(
  entity: Entity,
  position: Entity['position'],
  rotation = entity.rotation,
  scale = entity.scale,
): Entity {
  const { id, name, parent, visible, mesh, material, extraMaterials, castShadows, receiveShadows, particles } = entity;
  return {
    id,
    name,
    parent,
    visible,
    mesh,
    position,
    rotation,
    scale,
    material,
    extraMaterials,
    castShadows,
    receiveShadows,
    particles,
    skin: entity.skin,
    morphWeights: entity.morphWeights,
  };
}
