import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { instanceMatrices, type Spheres, writeTranslations } from '../../stage/spheres.ts';
import { addMesh, type Content, copyOf } from './content.ts';

interface Casters {
  meshes: Mesh[];
  move(positions: Float32Array): void;
}

function separate(stage: Spheres, material: Material): Casters {
  const meshes = stage.meshes.map((geometry) => addMesh(material, geometry));
  while (meshes.length < stage.count) meshes.push(copyOf(meshes[0]));
  const move = (positions: Float32Array): void => {
    for (let i = 0; i < meshes.length; i++) meshes[i].position.fromArray(positions, i * 3);
  };
  return { meshes, move };
}

function instanced(stage: Spheres, material: Material): Casters {
  const mesh = addMesh(material, stage.meshes[0]);
  const matrices = instanceMatrices(stage);
  mesh.thinInstanceSetBuffer('matrix', matrices, 16, false);
  const move = (positions: Float32Array): void => {
    writeTranslations(matrices, positions);
    mesh.thinInstanceBufferUpdated('matrix');
  };
  return { meshes: [mesh], move };
}

export function spheresContent(stage: Spheres, material: Material, setUp: string): Content {
  addMesh(material, stage.floor);
  const { meshes, move } = (setUp !== 'objects' && stage.meshes.length === 1 ? instanced : separate)(stage, material);
  move(stage.positions);
  return { moving: meshes, moveCasters: move };
}
