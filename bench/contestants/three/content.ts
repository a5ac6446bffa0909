import * as THREE from 'three/webgpu';
import type { SceneEdits } from '../../harness/entrant.ts';
import type { Geometry } from '../../stage/geometry.ts';

/** A scene but for its box, lights and camera. */
export interface Content extends SceneEdits {
  objects: THREE.Object3D[];
}

export function toGeometry({ positions, normals, uvs, indices }: Geometry): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  return uvs ? geometry.setAttribute('uv', new THREE.BufferAttribute(uvs, 2)) : geometry;
}
