import type { Material as GltfMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions';
import { RADIANS } from '../../../math/vectors.ts';
import type { Material, TextureUse } from '../../../scene/material.ts';
import { createMaterial } from '../../../scene/schema.ts';
import { readSampler } from '../../gltfSamplers.ts';
import type { ModelBuilder } from '../builder.ts';
import { bounded, toCoordinate, toUnit, toVec3 } from '../values.ts';
import type { GltfDocument } from './document.ts';
import { withTransmission } from './transmission.ts';

/** glTF's own default is a rough metal, which is nearly black with no environment to reflect. */
export const DEFAULT_MATERIAL = createMaterial({ type: 'standard', roughness: 0.8 });

export async function convertMaterial(
  source: GltfMaterial,
  { loadImage }: GltfDocument,
  builder: ModelBuilder,
): Promise<Material> {
  const name = String(source.getName());
  const map = async (texture: Texture | null, info: TextureInfo | null): Promise<TextureUse | null> => {
    if (!texture || !info) return null;
    const transform = info.getExtension<Transform>('KHR_texture_transform');
    const uvSet = transform?.getTexCoord() ?? info.getTexCoord();
    if (uvSet !== 0 && uvSet !== 1) {
      builder.warn(`Left out a texture of the material "${name}": only the first two UV sets are kept.`);
      return null;
    }
    const image = await loadImage(texture);
    return image === null ? null : { image, uvSet, ...readSampler(info), ...placement(transform) };
  };

  const glossy = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  if (glossy)
    builder.warn('Specular-glossiness materials keep their diffuse colour and glossiness, but not their specular.');
  const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const color = glossy?.getDiffuseFactor() ?? source.getBaseColorFactor();
  const mode = String(source.getAlphaMode()).trim().toLowerCase();
  const alphaMode = mode === 'mask' || mode === 'blend' ? mode : 'opaque';
  if (mode !== alphaMode) builder.warn(`The material "${name}" is opaque: its alphaMode is not OPAQUE, MASK or BLEND.`);

  const maps = {
    baseColor: await (glossy
      ? map(glossy.getDiffuseTexture(), glossy.getDiffuseTextureInfo())
      : map(source.getBaseColorTexture(), source.getBaseColorTextureInfo())),
    metallicRoughness: await map(source.getMetallicRoughnessTexture(), source.getMetallicRoughnessTextureInfo()),
    normal: await map(source.getNormalTexture(), source.getNormalTextureInfo()),
    occlusion: await map(source.getOcclusionTexture(), source.getOcclusionTextureInfo()),
    emissive: await map(source.getEmissiveTexture(), source.getEmissiveTextureInfo()),
  };
  // These factors are usually 1 under a map. Without it, the whole surface would glow, or turn to metal.
  const lostEmissive = source.getEmissiveTexture() && !maps.emissive;
  const lostMetallic = source.getMetallicRoughnessTexture() && !maps.metallicRoughness;

  const material = createMaterial({
    name,
    type: 'standard',
    color: toVec3(color, toUnit),
    opacity: alphaMode === 'opaque' ? 1 : toUnit(color[3]),
    alphaMode,
    alphaCutoff: toUnit(source.getAlphaCutoff()),
    twoSided: !!source.getDoubleSided(),
    emission: lostEmissive ? [0, 0, 0] : toVec3(source.getEmissiveFactor(), toUnit),
    emissionStrength: bounded(strength, 0, 1e6, 1),
    metallic: glossy || lostMetallic ? 0 : toUnit(source.getMetallicFactor()),
    roughness: toUnit(glossy ? 1 - glossy.getGlossinessFactor() : source.getRoughnessFactor()),
    normalScale: bounded(source.getNormalScale(), -16, 16, 1),
    occlusionStrength: toUnit(source.getOcclusionStrength()),
    maps,
  });
  const glass = source.getExtension<Transmission>('KHR_materials_transmission');
  const factor = toUnit(glass?.getTransmissionFactor() ?? 0);
  if (!glass || factor === 0) return material;
  const texture = glass.getTransmissionTexture()
    ? await map(glass.getTransmissionTexture(), glass.getTransmissionTextureInfo())
    : undefined;
  return withTransmission(material, factor, texture, builder);
}

function placement(transform: Transform | null): Pick<TextureUse, 'scale' | 'offset' | 'rotation' | 'rotateFirst'> {
  const [scale, offset] = [transform?.getScale() ?? [1, 1], transform?.getOffset() ?? [0, 0]];
  return {
    scale: [toCoordinate(scale[0], 1), toCoordinate(scale[1], 1)],
    offset: [toCoordinate(offset[0]), toCoordinate(offset[1])],
    rotation: toCoordinate((transform?.getRotation() ?? 0) / RADIANS),
    rotateFirst: false,
  };
}
