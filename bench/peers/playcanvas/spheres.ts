import * as pc from 'playcanvas';
import type { SceneEdits } from '../../harness/entrant.ts';
import { instanceMatrices, type Spheres, writeTranslations } from '../../stage/spheres.ts';
import { addModel, toMesh } from './content.ts';

type Move = (positions: Float32Array) => void;

function separate(app: pc.AppBase, stage: Spheres, material: pc.Material, batched: boolean): Move {
  const meshes = stage.meshes.map((geometry) => toMesh(app.graphicsDevice, geometry));
  const group = batched ? app.batcher.addGroup('Casters', true, 1000).id : undefined;
  const entities = Array.from({ length: stage.count }, (_, i) =>
    addModel(app, new pc.MeshInstance(meshes[i % meshes.length], material), group),
  );
  return (positions) => {
    for (let i = 0; i < entities.length; i++)
      entities[i].setLocalPosition(positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]);
  };
}

function instanced(app: pc.AppBase, stage: Spheres, material: pc.Material): Move {
  const device = app.graphicsDevice;
  const format = pc.VertexFormat.getDefaultInstancingFormat(device);
  const buffer = new pc.VertexBuffer(device, format, stage.count, { usage: pc.BUFFER_DYNAMIC });
  const instance = new pc.MeshInstance(toMesh(device, stage.meshes[0]), material);
  addModel(app, instance);
  instance.setInstancing(buffer);
  const matrices = instanceMatrices(stage);
  return (positions) => {
    writeTranslations(matrices, positions);
    buffer.setData(matrices.buffer);
  };
}

export function addSpheres(app: pc.AppBase, stage: Spheres, material: pc.Material, setUp: string): SceneEdits {
  addModel(app, new pc.MeshInstance(toMesh(app.graphicsDevice, stage.floor), material));
  const tuned = setUp !== 'objects';
  const moveCasters =
    tuned && stage.meshes.length === 1 ? instanced(app, stage, material) : separate(app, stage, material, tuned);
  moveCasters(stage.positions);
  return { moveCasters };
}
