import { Material } from '@babylonjs/core/Materials/material.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { RADIANS } from '../../../engine/math/vectors.ts';
import type { SceneEdits } from '../../harness/entrant.ts';
import type { Geometry } from '../../stage/geometry.ts';
import type { Placement } from '../../stage/placement.ts';
import { MATERIAL } from '../../stage/setting.ts';

/** What is left to do once a scene's meshes have been added. */
export interface Content extends SceneEdits {
  /** The meshes that `moveCasters` moves, which a snapshot has to be told of. */
  moving?: Mesh[];
}

export function createMaterial(scene: Scene): PBRMaterial {
  const material = new PBRMaterial('Surface', scene);
  material.environmentBRDFTexture = null;
  material.albedoColor = Color3.White().scale(MATERIAL.color);
  material.ambientColor = Color3.White();
  material.metallic = MATERIAL.metallic;
  material.roughness = MATERIAL.roughness;
  material.sideOrientation = Material.CounterClockWiseSideOrientation;
  return material;
}

export function addMesh(material: Material, { positions, normals, uvs, indices }: Geometry): Mesh {
  const mesh = new Mesh('Mesh', material.getScene());
  Object.assign(new VertexData(), { positions, normals, uvs, indices }).applyToMesh(mesh);
  mesh.material = material;
  mesh.receiveShadows = true;
  return mesh;
}

/** A mesh that shares the source's geometry and material. Looking for children to clone would search the whole scene. */
export const copyOf = (source: Mesh): Mesh => source.clone('Mesh', null, true);

export function place(mesh: Mesh, { position, yaw }: Placement): void {
  mesh.position.set(...position);
  mesh.rotation.y = yaw * RADIANS;
}
