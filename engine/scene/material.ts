import * as z from 'zod';
import { between, coordinate, id, name, rgb, unit, vec2 } from './fields.ts';

export const CLASSIC_LAYER_COUNT = 8;
export const STANDARD_MAPS = ['baseColor', 'metallicRoughness', 'normal', 'occlusion', 'emissive'] as const;
export const TEXTURE_WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export const TEXTURE_FILTERS = ['linear', 'nearest'] as const;
export const MIPMAP_FILTERS = [...TEXTURE_FILTERS, 'none'] as const;
export const LAYER_BLENDS = ['multiply', 'add', 'alpha'] as const;

/** The transform is that of glTF's KHR_texture_transform: scale, then rotation, then offset. */
const textureSchema = z.object({
  image: id.describe('A built-in pattern (builtin:NAME) or an imported image (asset:HASH).'),
  uvSet: z.literal([0, 1]).default(0),
  scale: vec2.default([1, 1]),
  offset: vec2.default([0, 0]),
  rotation: coordinate.default(0),
  rotateFirst: z.boolean().default(false).describe('Rotates before it scales, as Blitz3D does.'),
  wrap: z.enum(TEXTURE_WRAPS).default('repeat'),
  wrapV: z
    .enum(['same', ...TEXTURE_WRAPS])
    .default('same')
    .describe('How V wraps, if not the same way as U.'),
  magFilter: z.enum(TEXTURE_FILTERS).default('linear').describe('Where a texel is larger than a pixel.'),
  minFilter: z.enum(TEXTURE_FILTERS).default('linear').describe('Where a texel is smaller than a pixel.'),
  mipmapFilter: z.enum(MIPMAP_FILTERS).default('linear').describe('Between mip levels. none reads only the first.'),
});

const layerSchema = textureSchema.extend({
  blend: z.enum(LAYER_BLENDS).default('multiply').describe('How the layer combines with the colour below it.'),
  gain: between(0, 16).default(1).describe('Scales the texel colour; lightmaps often use 2.'),
});

const optionalTexture = textureSchema.nullable().default(null);

export const materialSchema = z.object({
  name,
  type: z.enum(['classic', 'standard', 'custom']).default('classic'),
  color: rgb.default([0.8, 0.8, 0.8]),
  emission: rgb.default([0, 0, 0]),
  emissionStrength: between(0, 1e6).default(1),
  opacity: unit.default(1),
  alphaMode: z
    .enum(['opaque', 'mask', 'blend'])
    .default('opaque')
    .describe('mask cuts out below the cut-off. blend is see-through, and casts where it is at least that opaque.'),
  alphaCutoff: unit.default(0.5),
  twoSided: z.boolean().default(false),
  shadowSide: z
    .enum(['front', 'back', 'both'])
    .nullable()
    .default(null)
    .describe('The faces that cast, under rules that let a material choose.'),
  specular: unit.default(0).describe("Strength of Classic's Blinn-Phong highlight."),
  shininess: between(1, 4096).default(32),
  mirror: unit.default(0).describe("Classic only: how much it reflects, about the entity's local XZ plane."),
  layers: z.array(layerSchema).max(CLASSIC_LAYER_COUNT).default([]),
  metallic: unit.default(0),
  roughness: unit.default(0.5),
  normalScale: between(-16, 16).default(1),
  occlusionStrength: unit.default(1),
  maps: z
    .object({
      baseColor: optionalTexture,
      metallicRoughness: optionalTexture,
      normal: optionalTexture,
      occlusion: optionalTexture,
      emissive: optionalTexture,
    })
    .prefault({}),
  shader: id.nullable().default(null).describe('Custom only: the id of one of the scene’s shaders.'),
});

export type Material = z.output<typeof materialSchema>;
export type MaterialType = Material['type'];
export type TextureUse = z.output<typeof textureSchema>;
export type TextureInput = z.input<typeof textureSchema>;
export type TextureWrap = TextureUse['wrap'];
export type TextureLayer = z.output<typeof layerSchema>;

/** How a texture wraps along U and along V. */
export function textureWraps({ wrap, wrapV = 'same' }: TextureUse): [TextureWrap, TextureWrap] {
  return [wrap, wrapV === 'same' ? wrap : wrapV];
}

/** The layers that a material has when drawn as Classic. Without layers of its own, it keeps its base colour map. */
export function classicLayers(material: Material): TextureLayer[] {
  if (material.type !== 'standard' && material.layers.length > 0) return material.layers;
  const base = material.maps.baseColor;
  return base ? [{ ...base, blend: 'multiply', gain: 1 }] : [];
}

/** Every image reference that a material holds, whether its type draws it or not. */
export function materialImages(material: Material): string[] {
  return [...material.layers, ...Object.values(material.maps)].flatMap((use) => (use ? [use.image] : []));
}
