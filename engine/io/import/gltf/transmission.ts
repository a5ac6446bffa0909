import type { RgbaImage } from '../../../scene/assets.ts';
import { InputError } from '../../../scene/inputError.ts';
import type { Material, TextureUse } from '../../../scene/material.ts';
import { textureWraps } from '../../../scene/material.ts';
import type { ModelBuilder } from '../builder.ts';

/** The share of its opacity that clear glass loses: enough to be seen through, and to stop casting. */
const GLASS_CLARITY = 0.75;
/** KHR_materials_transmission reads red, and glTF's metalness is in blue. */
const [RED, BLUE, ALPHA] = [0, 2, 3];

/**
 * Turns KHR_materials_transmission into blending. The light let through is factor × texture × (1 − metalness), so
 * where either is a texture the result is baked into the base colour's alpha, and only the clear parts stop casting.
 * `texture` is null if the file names one that could not be loaded.
 */
export async function withTransmission(
  material: Material,
  factor: number,
  texture: TextureUse | null | undefined,
  builder: ModelBuilder,
): Promise<Material> {
  const metal = material.metallic > 0 ? material.maps.metallicRoughness : null;
  if (material.metallic === 1 && !metal) return material;
  const blended =
    texture === undefined && !metal
      ? { ...material, opacity: material.opacity * (1 - factor * (1 - material.metallic) * GLASS_CLARITY) }
      : await builder.loadOrWarn(`the transmission of "${material.name}", which casts as a whole`, () =>
          bake(material, factor, texture, metal, builder),
        );
  if (!blended) return material;
  builder.warn('Left out refraction: transmissive materials are blended instead.');
  return { ...blended, alphaMode: 'blend' };
}

async function bake(
  material: Material,
  factor: number,
  texture: TextureUse | null | undefined,
  metal: TextureUse | null,
  builder: ModelBuilder,
): Promise<Material> {
  if (texture === null) throw new InputError('its texture is missing');
  const { alphaMode, alphaCutoff, opacity, metallic, maps } = material;
  const uses = [maps.baseColor, texture ?? null, metal];
  const present = uses.filter((use) => use !== null);
  if (new Set(present.map(placementOf)).size > 1) throw new InputError('its textures are not all placed alike');

  const [base, clear, metalness] = await Promise.all(uses.map((use) => use && builder.pixelsOf(use.image)));
  const [{ width, height }] = [base, clear, metalness]
    .filter((image) => image !== null)
    .sort((a, b) => b.width * b.height - a.width * a.height);
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < data.length; at += 4) {
    const [u, v] = [(((at / 4) % width) + 0.5) / width, (Math.floor(at / 4 / width) + 0.5) / height];
    for (let channel = 0; channel < ALPHA; channel++) data[at + channel] = byteAt(base, u, v, channel);
    const alpha = alphaMode === 'opaque' ? 1 : (opacity * byteAt(base, u, v, ALPHA)) / 255;
    const coverage = alphaMode === 'mask' ? Number(alpha >= alphaCutoff) : alpha;
    const through =
      ((factor * byteAt(clear, u, v, RED)) / 255) * (1 - (metallic * byteAt(metalness, u, v, BLUE)) / 255);
    data[at + ALPHA] = Math.round(255 * coverage * (1 - through * GLASS_CLARITY));
  }
  const image = await builder.addPixels(`${material.name || 'glass'} (with transmission)`, { width, height, data });
  return { ...material, opacity: 1, alphaCutoff: 0.5, maps: { ...maps, baseColor: { ...present[0], image } } };
}

const placementOf = (use: TextureUse): string =>
  JSON.stringify([use.uvSet, use.scale, use.offset, use.rotation, textureWraps(use)]);

/** One channel of the nearest texel. With no image it is full, so that a factor stands alone. */
function byteAt(image: RgbaImage | null, u: number, v: number, channel: number): number {
  if (!image) return 255;
  return image.data[(Math.floor(v * image.height) * image.width + Math.floor(u * image.width)) * 4 + channel];
}
