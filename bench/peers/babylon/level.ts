import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { batchModels } from '../../stage/level/batches.ts';
import type { Level } from '../../stage/level/level.ts';
import { ALPHA_CUTOFF, ANISOTROPY, type LevelMaterial } from '../../stage/level/textures.ts';
import { placementMatrices } from '../../stage/placement.ts';
import { addMesh, type Content, copyOf, createMaterial, place } from './content.ts';

function toMaterial(scene: Scene, { image, cutOut }: LevelMaterial): Material {
  const [mipMaps, invertY, flags, srgb] = [true, false, 0, true];
  const texture = RawTexture.CreateRGBATexture(
    image.data,
    image.width,
    image.height,
    scene,
    mipMaps,
    invertY,
    Texture.TRILINEAR_SAMPLINGMODE,
    Constants.TEXTURETYPE_UNSIGNED_BYTE,
    flags,
    srgb,
  );
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = ANISOTROPY;
  texture.hasAlpha = cutOut;
  const material = createMaterial(scene);
  material.albedoColor = Color3.White();
  material.albedoTexture = texture;
  if (cutOut) {
    material.transparencyMode = Material.MATERIAL_ALPHATEST;
    material.alphaCutOff = ALPHA_CUTOFF;
    material.backFaceCulling = false;
    material.twoSidedLighting = true;
  }
  return material;
}

export function levelContent(level: Level, scene: Scene, setUp: string): Content {
  const materials = level.materials.map((material) => toMaterial(scene, material));
  // A snapshot is culled only when it is recorded, and the camera moves afterwards.
  scene.skipFrustumClipping = setUp === 'snapshot';
  const tuned = setUp !== 'objects';
  for (const { geometry, material, placements } of tuned
    ? batchModels(level.models, setUp === 'culled')
    : level.models) {
    const mesh = addMesh(materials[material], geometry);
    if (tuned) {
      if (placements) mesh.thinInstanceSetBuffer('matrix', placementMatrices(placements), 16, true);
      mesh.freezeWorldMatrix();
    } else {
      for (const [i, placement] of placements?.entries() ?? []) place(i === 0 ? mesh : copyOf(mesh), placement);
    }
  }
  return {};
}
