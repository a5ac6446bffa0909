import {
  type Assets,
  assetReference,
  createEntity,
  type Entity,
  encodeMesh,
  type MeshInput,
  type SceneInput,
  type Vec3,
} from '../../../engine/index.ts';
import type { Geometry } from '../../stage/geometry.ts';
import { MATERIAL } from '../../stage/setting.ts';

/** A scene but for its box, lights and camera. Each entity has a material object of its own, as after loading a file. */
export interface Content {
  entities: Entity[];
  assets: Assets;
  animation?: SceneInput['animation'];
}

/** Returns the new asset's reference. */
export function addMesh(
  assets: Assets,
  { positions, normals, uvs, indices }: Geometry,
  skin?: MeshInput['skin'],
): string {
  const bytes = encodeMesh({ positions, normals, uv0: uvs, indices, skin });
  const reference = assetReference(bytes);
  assets[reference] = { type: 'mesh', name: 'Mesh', bytes };
  return reference;
}

export function plainEntity(id: string, mesh: string, position: Vec3): Entity {
  const { color, ...finish } = MATERIAL;
  return createEntity({ id, mesh, position, material: { type: 'standard', color: [color, color, color], ...finish } });
}
