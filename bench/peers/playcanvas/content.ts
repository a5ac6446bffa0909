import * as pc from 'playcanvas';
import { type Body, INFLUENCES } from '../../stage/crowd/body.ts';
import type { Geometry } from '../../stage/geometry.ts';
import type { Placement } from '../../stage/placement.ts';
import { MATERIAL } from '../../stage/setting.ts';

export function createMaterial(settings: Partial<pc.StandardMaterial>): pc.StandardMaterial {
  const material = new pc.StandardMaterial();
  Object.assign(
    material,
    { useMetalness: true, metalness: MATERIAL.metallic, gloss: 1 - MATERIAL.roughness },
    settings,
  );
  material.update();
  return material;
}

export function toMesh(device: pc.GraphicsDevice, geometry: Geometry | Body): pc.Mesh {
  const { positions, normals, uvs, indices } = geometry;
  const mesh = new pc.Mesh(device);
  mesh.setPositions(positions);
  mesh.setNormals(normals);
  if (uvs) mesh.setUvs(0, uvs);
  if ('joints' in geometry) {
    mesh.setVertexStream(pc.SEMANTIC_BLENDINDICES, geometry.joints, INFLUENCES, undefined, pc.TYPE_UINT8);
    mesh.setVertexStream(pc.SEMANTIC_BLENDWEIGHT, geometry.weights, INFLUENCES);
  }
  mesh.setIndices(indices);
  mesh.update();
  return mesh;
}

export function addModel(app: pc.AppBase, instance: pc.MeshInstance, batchGroupId = -1): pc.Entity {
  const entity = new pc.Entity();
  entity.addComponent('render', { meshInstances: [instance], castShadows: true, receiveShadows: true, batchGroupId });
  app.root.addChild(entity);
  return entity;
}

export function place(entity: pc.Entity, { position, yaw }: Placement): void {
  entity.setLocalPosition(...position);
  entity.setLocalEulerAngles(0, yaw, 0);
}
