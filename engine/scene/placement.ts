import type { Entity } from './schema.ts';

type Vector = Entity['position'];

// When thousands move at once, naming every field is many times quicker than spreading. A constructor also beats an
// object literal: V8 sees that a scene's entities outlive a collection, and from then on makes that literal's objects in
// the old generation (pretenuring), where only a full collection frees them.
function Placed(this: Entity, entity: Entity, position: Vector, rotation: Vector, scale: Vector): void {
  this.id = entity.id;
  this.name = entity.name;
  this.parent = entity.parent;
  this.visible = entity.visible;
  this.mesh = entity.mesh;
  this.position = position;
  this.rotation = rotation;
  this.scale = scale;
  this.material = entity.material;
  this.extraMaterials = entity.extraMaterials;
  this.castShadows = entity.castShadows;
  this.receiveShadows = entity.receiveShadows;
  this.particles = entity.particles;
  this.skin = entity.skin;
  this.morphWeights = entity.morphWeights;
}
// Its objects are plain ones, like every other entity.
Placed.prototype = Object.prototype;
const PlacedEntity = Placed as unknown as new (...parts: Parameters<typeof Placed>) => Entity;
// While a field has held objects of only one hidden class, V8 checks each new value for that class, which fetches every
// entity's material from memory. One object with empty fields ends that, for as long as it is kept.
Placed.blank = new PlacedEntity({} as Entity, [0, 0, 0], [0, 0, 0], [1, 1, 1]);

/** The entity with a new transform. */
export function placedEntity(
  entity: Entity,
  position: Vector,
  rotation = entity.rotation,
  scale = entity.scale,
): Entity {
  return new PlacedEntity(entity, position, rotation, scale);
}
