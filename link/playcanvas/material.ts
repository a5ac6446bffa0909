import { clamp, DEGREES, linearColor, uvTransform, variantOf } from '../conversions.ts';
import type { ImageReading } from '../images.ts';
import type { Fields, Handle, MaterialState } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { GAMMA, type Material, type MeshInstance, type Texture } from './types.ts';

export const CULL = { none: 0, back: 1, front: 2, both: 3 };
const WRAPS = ['repeat', 'clamp', 'mirror'];
const MASKS: Record<string, ImageReading['mask']> = { r: 'red', g: 'green', a: 'alpha' };
/** PIXELFORMAT_RGBA8 and PIXELFORMAT_SRGBA8. */
const BYTE_FORMATS = [7, 20];

/** It shows shadows and nothing else. */
export const isShadowCatcher = (material: Material): boolean => !!material.shadowCatcher;

export const isUnlit = (material: Material): boolean => !material.useLighting;

/** 0 while it loads, or if it cannot be read. `flipY` sends it from V = 1. */
export function recordImage(
  out: Recorder,
  texture: Texture,
  how: Pick<ImageReading, 'exact' | 'mask' | 'flipY'>,
): Handle {
  const { width, height, name } = texture;
  const stored: unknown = texture.getSource();
  const isDrawable = !!(stored as HTMLImageElement | null)?.width;
  if (texture.cubemap || !(isDrawable || BYTE_FORMATS.includes(texture.format))) {
    if (how.exact) out.omit('Cut-outs and cookies in compressed, floating-point or cube textures', name);
    return 0;
  }
  return out.image(texture, JSON.stringify([width, height, how]), name, async () => {
    // WebGL ignores flipY for an ImageBitmap.
    const isFlipped = isDrawable && texture.flipY && !(stored instanceof ImageBitmap);
    const reading = { ...how, width, height, flipY: !!how.flipY !== isFlipped };
    if (isDrawable) return { ...reading, source: stored as CanvasImageSource };
    const bytes = (stored ?? (await texture.read(0, 0, width, height, { immediate: true }))) as Uint8Array;
    return { ...reading, source: new ImageData(new Uint8ClampedArray(bytes), width, height) };
  });
}

function layersOf(out: Recorder, material: Material, slot: 'diffuse' | 'opacity'): Fields[] {
  const texture = material[`${slot}Map`];
  const exact = slot === 'opacity';
  const mask = exact ? MASKS[material.opacityMapChannel ?? 'a'] : undefined;
  if (texture && exact && !mask) out.omit('Opacity in a blue channel', material.name);
  const image = texture && (mask || !exact) && recordImage(out, texture, { exact, mask });
  if (!image) return [];
  const { x, y } = material[`${slot}MapTiling`] ?? { x: 1, y: 1 };
  const offset = material[`${slot}MapOffset`] ?? { x: 0, y: 0 };
  const angle = (material[`${slot}MapRotation`] ?? 0) / DEGREES;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const { minFilter, magFilter } = texture;
  return [
    {
      ...uvTransform([cos * x, sin * x, -sin * y, cos * y, offset.x, 1 - y - offset.y]),
      ...{ image, uvSet: material[`${slot}MapUv`] === 1 ? 1 : 0 },
      ...{ wrap: WRAPS[texture.addressU], wrapV: WRAPS[texture.addressV] },
      // FILTER_NEAREST and FILTER_LINEAR come first, then each of them with each filter between mip levels.
      magFilter: magFilter === 0 ? 'nearest' : 'linear',
      minFilter: [0, 2, 3].includes(minFilter) ? 'nearest' : 'linear',
      mipmapFilter: !texture.mipmaps || minFilter < 2 ? 'none' : minFilter % 2 ? 'linear' : 'nearest',
    },
  ];
}

/** All but its textures. The alpha test cuts a shadow whether or not the material is blended. */
export function materialFields(material: Material): Fields {
  const { name, diffuse, emissive, emissiveMap, alphaTest, transparent, opacity = 1 } = material;
  if (isShadowCatcher(material)) return { name };
  return {
    ...{ name, color: diffuse && linearColor(diffuse, GAMMA), twoSided: material.cull === CULL.none },
    emission: emissive && !emissiveMap ? linearColor(emissive, GAMMA) : undefined,
    alphaMode: alphaTest > 0 ? 'mask' : transparent ? 'blend' : 'opaque',
    alphaCutoff: alphaTest > 0 ? clamp(alphaTest) : undefined,
    opacity: alphaTest > 0 || transparent ? clamp(opacity) : 1,
  };
}

/** 0 for a material that draws nothing. */
export function recordMaterial(out: Recorder, { material, flipFacesFactor }: MeshInstance): Handle {
  if (!material || material.cull === CULL.both) return 0;
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, material.name);
  const chunks = Reflect.get(material, '_shaderChunks');
  omit(
    !material.diffuse || chunks?.glsl.size || chunks?.wgsl.size,
    'Custom shader code, which may move vertices, cut holes or read shadows in its own way',
  );
  omit((material.opacityShadowDither ?? 'none') !== 'none', 'opacityShadowDither');
  omit(material.opacityVertexColor && material.alphaTest, 'Cut-outs by vertex colour');
  omit(
    material.alphaTest && (material.opacityMap?.anisotropy ?? 1) > 1,
    'The anisotropy of cut-outs, which are read as if it were 1',
  );
  const reversals = [material.cull === CULL.front, material.frontFace === 1, flipFacesFactor < 0];
  const flipped = material.cull !== CULL.none && reversals.filter(Boolean).length % 2 === 1;
  const read = (): MaterialState => {
    const fields = materialFields(material);
    // Layers multiply their alphas, so a diffuse map is left out where only the opacity map's may count.
    const slot = fields.alphaMode === 'mask' || (material.transparent && material.opacityMap) ? 'opacity' : 'diffuse';
    return { fields: { ...fields, layers: layersOf(out, material, slot) }, flipped, unlit: isUnlit(material) };
  };
  return out.material(variantOf(material, `${flipped}`), read);
}
