import { type Assets, type Entity, placedEntity, type Vec3 } from '../../../engine/index.ts';
import type { Spheres } from '../../stage/spheres.ts';
import { addMesh, type Content, plainEntity } from './content.ts';

const positionOf = (positions: Float32Array, i: number): Vec3 => [
  positions[i * 3],
  positions[i * 3 + 1],
  positions[i * 3 + 2],
];

/** The casters come first. */
export function spheresContent(stage: Spheres): Content {
  const assets: Assets = {};
  const [floor, ...meshes] = [stage.floor, ...stage.meshes].map((geometry) => addMesh(assets, geometry));
  const casters = Array.from({ length: stage.count }, (_, i) =>
    plainEntity(`caster-${i}`, meshes[i % meshes.length], positionOf(stage.positions, i)),
  );
  return { entities: [...casters, plainEntity('floor', floor, [0, 0, 0])], assets };
}

export function movedCasters(entities: Entity[], positions: Float32Array): Entity[] {
  const count = positions.length / 3;
  return entities.map((entity, i) => (i < count ? placedEntity(entity, positionOf(positions, i)) : entity));
}
