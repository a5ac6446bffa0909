import * as THREE from 'three/webgpu';
import { instanceMatrices, type Spheres, writeTranslations } from '../../stage/spheres.ts';
import { type Content, toGeometry } from './content.ts';

interface Casters {
  root: THREE.Object3D;
  move(positions: Float32Array): void;
}

function separate({ meshes, count }: Spheres, material: THREE.Material): Casters {
  const geometries = meshes.map(toGeometry);
  const root = new THREE.Group();
  for (let i = 0; i < count; i++) root.add(new THREE.Mesh(geometries[i % geometries.length], material));
  const move = (positions: Float32Array): void => {
    for (let i = 0; i < count; i++) root.children[i].position.fromArray(positions, i * 3);
  };
  return { root, move };
}

/** A static bundle skips its objects' uniforms, so it stays static only until they leave their first places. */
function bundled(stage: Spheres, material: THREE.Material): Casters {
  const { root, move } = separate(stage, material);
  // A bundle is culled only when it is recorded, and the camera moves afterwards.
  for (const mesh of root.children) mesh.frustumCulled = mesh.matrixAutoUpdate = false;
  const bundle = new THREE.BundleGroup().add(root);
  return {
    root: bundle,
    move(positions) {
      bundle.static = positions === stage.positions;
      move(positions);
      for (const mesh of root.children) mesh.updateMatrix();
    },
  };
}

function instanced(stage: Spheres, material: THREE.Material): Casters {
  const root = new THREE.InstancedMesh(toGeometry(stage.meshes[0]), material, stage.count);
  const matrices = instanceMatrices(stage);
  root.instanceMatrix = new THREE.InstancedBufferAttribute(matrices, 16);
  const move = (positions: Float32Array): void => {
    writeTranslations(matrices, positions);
    root.instanceMatrix.needsUpdate = true;
  };
  return { root, move };
}

function batched({ meshes, count }: Spheres, material: THREE.Material): Casters {
  const { positions: vertices, indices } = meshes[0];
  const root = new THREE.BatchedMesh(count, (count * vertices.length) / 3, count * indices.length, material);
  for (const mesh of meshes) root.addInstance(root.addGeometry(toGeometry(mesh)));
  const matrix = new THREE.Matrix4();
  const move = (positions: Float32Array): void => {
    for (let i = 0; i < count; i++)
      root.setMatrixAt(i, matrix.setPosition(positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]));
  };
  return { root, move };
}

export function spheresContent(stage: Spheres, material: THREE.Material, setUp: string): Content {
  const merged = stage.meshes.length === 1 ? instanced : batched;
  const { root, move } = (setUp === 'instanced' ? merged : setUp === 'bundled' ? bundled : separate)(stage, material);
  move(stage.positions);
  return { objects: [new THREE.Mesh(toGeometry(stage.floor), material), root], moveCasters: move };
}
