import * as THREE from 'three/webgpu';
import { RADIANS } from '../../../engine/math/vectors.ts';
import { batchModels } from '../../stage/level/batches.ts';
import type { Level, Model } from '../../stage/level/level.ts';
import { ALPHA_CUTOFF, ANISOTROPY, type LevelMaterial } from '../../stage/level/textures.ts';
import { ORIGIN, placementMatrices } from '../../stage/placement.ts';
import { MATERIAL } from '../../stage/setting.ts';
import { type Content, toGeometry } from './content.ts';

function toMaterial({ image, cutOut }: LevelMaterial): THREE.Material {
  const map = new THREE.DataTexture(image.data, image.width, image.height);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.magFilter = THREE.LinearFilter;
  map.minFilter = THREE.LinearMipmapLinearFilter;
  map.anisotropy = ANISOTROPY;
  map.generateMipmaps = map.needsUpdate = true;
  const { metallic: metalness, roughness } = MATERIAL;
  return new THREE.MeshStandardMaterial({
    map,
    metalness,
    roughness,
    ...(cutOut && { alphaTest: ALPHA_CUTOFF, side: THREE.DoubleSide }),
  });
}

function separate({ geometry, placements }: Model, material: THREE.Material): THREE.Mesh[] {
  const shared = toGeometry(geometry);
  return (placements ?? [ORIGIN]).map(({ position, yaw }) => {
    const mesh = new THREE.Mesh(shared, material);
    mesh.position.set(...position);
    mesh.rotation.y = yaw * RADIANS;
    return mesh;
  });
}

function batch({ geometry, placements }: Model, material: THREE.Material): THREE.Mesh {
  if (!placements) return new THREE.Mesh(toGeometry(geometry), material);
  const mesh = new THREE.InstancedMesh(toGeometry(geometry), material, placements.length);
  mesh.instanceMatrix = new THREE.InstancedBufferAttribute(placementMatrices(placements), 16);
  return mesh;
}

export function levelContent(level: Level, setUp: string): Content {
  const materials = level.materials.map(toMaterial);
  if (setUp === 'objects')
    return { objects: level.models.flatMap((model) => separate(model, materials[model.material])) };
  const meshes = batchModels(level.models, setUp === 'culled').map((model) => batch(model, materials[model.material]));
  for (const mesh of meshes) {
    mesh.matrixAutoUpdate = false;
    mesh.static = true;
  }
  return { objects: meshes };
}
