import type { Document, Material as GltfMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import { EXTTextureWebP, KHRMaterialsEmissiveStrength, KHRTextureTransform } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { RADIANS } from '../../math/vectors.ts';
import { type Assets, findAsset } from '../../scene/assets.ts';
import { classicLayers, type Material, type TextureUse } from '../../scene/material.ts';
import { builtinImage } from '../../scene/patterns.ts';
import type { Scene } from '../../scene/schema.ts';
import { writeSampler } from '../gltfSamplers.ts';

const BUILTIN_SIZE = 256;
const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const;
/** Each map's name in glTF-Transform's accessors, such as `setBaseColorTexture`. */
const ACCESSOR_NAMES = {
  baseColor: 'BaseColor',
  metallicRoughness: 'MetallicRoughness',
  normal: 'Normal',
  occlusion: 'Occlusion',
  emissive: 'Emissive',
} as const;

/** Memoises `make` by key. */
export function once<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/** glTF has one base texture: the layer that multiplies, on the first UV set if there is one. The second is for lightmaps. */
function flattenLayers(material: Material): { color: Material['color']; baseColor: TextureUse | null } {
  const layers = classicLayers(material);
  const multiplying = layers.filter(({ blend }) => blend === 'multiply');
  const base =
    multiplying.find(({ uvSet }) => uvSet === 0) ?? multiplying.at(0) ?? layers.find(({ blend }) => blend === 'alpha');
  // Under a lightmap that adds, the colour is only the unlit level. Without the lightmap, the surface is fully lit.
  const addsLightmap = layers.at(0)?.blend === 'add' && layers[0].uvSet === 1;
  const [r, g, b] = material.color.map((value) => (addsLightmap ? 1 : Math.min(value * (base?.gain ?? 1), 1)));
  return { color: [r, g, b], baseColor: base ?? null };
}

export function hasRotatedStretch({ entities }: Scene): boolean {
  return entities
    .flatMap((entity) => [entity.material, ...entity.extraMaterials])
    .some(({ layers, maps }) => [...layers, ...Object.values(maps)].some((use) => use?.rotateFirst));
}

/** Returns the function that adds a material to `gltf`. Equal materials, and equal images, are added once. */
export function materialWriter(gltf: Document, assets: Assets): (material: Material) => GltfMaterial {
  const textureOf = once((reference: string): Texture | null => {
    const pattern = builtinImage(reference, BUILTIN_SIZE);
    const image = pattern
      ? { type: 'image/png', name: reference, bytes: encode(pattern) }
      : findAsset(assets, reference);
    if (!image) return null;
    if (image.type === 'image/webp') gltf.createExtension(EXTTextureWebP).setRequired(true);
    return gltf.createTexture(image.name).setMimeType(image.type).setImage(image.bytes);
  });

  function placeTexture(info: TextureInfo, use: TextureUse): void {
    const { uvSet, scale, offset, rotation } = use;
    writeSampler(info.setTexCoord(uvSet), use);
    if (rotation === 0 && scale.every((value) => value === 1) && offset.every((value) => value === 0)) return;
    const transform = gltf.createExtension(KHRTextureTransform).createTransform();
    info.setExtension(
      KHRTextureTransform.EXTENSION_NAME,
      transform
        .setScale(scale)
        .setOffset(offset)
        .setRotation(rotation * RADIANS),
    );
  }

  function write(material: Material): GltfMaterial {
    const isStandard = material.type === 'standard';
    const { color, baseColor } = isStandard ? { ...material, ...material.maps } : flattenLayers(material);
    const written = gltf
      .createMaterial(material.name)
      .setBaseColorFactor([...color, material.opacity])
      .setEmissiveFactor(material.emission)
      .setMetallicFactor(isStandard ? material.metallic : 0)
      .setRoughnessFactor(isStandard ? material.roughness : 1)
      .setNormalScale(material.normalScale)
      .setOcclusionStrength(material.occlusionStrength)
      .setAlphaMode(ALPHA_MODES[material.alphaMode])
      .setAlphaCutoff(material.alphaCutoff)
      .setDoubleSided(material.twoSided);
    if (material.emissionStrength !== 1) {
      const strength = gltf.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
      written.setExtension(
        KHRMaterialsEmissiveStrength.EXTENSION_NAME,
        strength.setEmissiveStrength(material.emissionStrength),
      );
    }
    const maps: Partial<Material['maps']> = isStandard ? material.maps : { baseColor };
    for (const [name, use] of Object.entries(maps)) {
      if (!use) continue;
      const map = ACCESSOR_NAMES[name as keyof typeof ACCESSOR_NAMES];
      const info = written[`set${map}Texture`](textureOf(use.image))[`get${map}TextureInfo`]();
      if (info) placeTexture(info, use);
    }
    return written;
  }

  const byContent = once((json: string) => write(JSON.parse(json)));
  return once((material) => byContent(JSON.stringify(material)));
}
