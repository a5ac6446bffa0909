import type { Vec3 } from '../../../math/vectors.ts';
import { RADIANS } from '../../../math/vectors.ts';
import type { Material, TextureLayer } from '../../../scene/material.ts';
import { createMaterial } from '../../../scene/schema.ts';
import type { ModelBuilder, ModelFile } from '../builder.ts';
import { bounded, srgbToLinear, toCoordinate, toUnit, toVec3 } from '../values.ts';
import type { B3dBrush, B3dTexture } from './parseB3d.ts';

export const FX = { fullBright: 1, vertexColors: 2, flatShaded: 4, twoSided: 16, vertexAlpha: 32 } as const;
const FLAG = { alpha: 2, masked: 4, clampU: 16, clampV: 32, environment: 64 | 128, secondUvSet: 65536 } as const;
const TEXTURE_BLEND = { off: 0, alpha: 1, add: 3, dot3: 4, multiply2: 5 } as const;
const BRUSH_BLEND_ALPHA = 1;

/** Blitz3D doubles sRGB values, which in linear light is this much. */
const DOUBLED = 4.6;

/** The base colour under an added lightmap. With a doubled texture it gives about full brightness. */
const UNBAKED_GREY: Vec3 = [0.25, 0.25, 0.25];

const PLAIN_BRUSH: B3dBrush = { name: '', rgba: [1, 1, 1, 1], shininess: 0, blend: 0, fx: 0, textures: [] };

/** Combines a surface's brush with its mesh's, as Blitz3D does. */
export function combineBrushes(surface = PLAIN_BRUSH, mesh = PLAIN_BRUSH): B3dBrush {
  const layers = Math.max(surface.textures.length, mesh.textures.length);
  return {
    name: surface.name || mesh.name,
    rgba: surface.rgba.map((value, i) => value * mesh.rgba[i]),
    shininess: surface.shininess + mesh.shininess,
    blend: mesh.blend || surface.blend,
    fx: surface.fx | mesh.fx,
    textures: Array.from({ length: layers }, (_, i) =>
      mesh.textures[i] >= 0 ? mesh.textures[i] : surface.textures[i],
    ),
  };
}

export async function brushMaterial(
  brush: B3dBrush,
  textures: readonly B3dTexture[],
  file: ModelFile,
  builder: ModelBuilder,
): Promise<Material> {
  const layers: TextureLayer[] = [];
  let flags = 0;
  for (const texture of brush.textures.map((index) => textures[index])) {
    const layer = texture && (await textureLayer(texture, file, builder));
    if (!layer) continue;
    // An alpha layer with nothing under it is still lit and tinted.
    layers.push(layers.length === 0 && layer.blend === 'alpha' ? { ...layer, blend: 'multiply' } : layer);
    if (layers.at(-1)?.blend === 'multiply') flags |= texture.flags;
  }
  if (brush.fx & FX.fullBright) builder.warn('Full-bright brushes are lit here, so that shadows show on them.');
  const specialBlend = brush.blend > BRUSH_BLEND_ALPHA;
  if (specialBlend) builder.warn('Brushes that add to or multiply the picture are drawn see-through instead.');

  const opacity = toUnit(brush.rgba[3]) * (specialBlend ? 0.4 : 1);
  const blended = opacity < 1 || brush.fx & FX.vertexAlpha || (flags & FLAG.alpha && !(flags & FLAG.masked));
  const shininess = bounded(brush.shininess, 0, 1);
  // Vertex colours replace the brush's own.
  const color: Vec3 = brush.fx & FX.vertexColors ? [1, 1, 1] : toVec3(brush.rgba, srgbToLinear);
  return createMaterial({
    name: brush.name,
    ...(brush.fx & FX.fullBright ? liftLightmap({ color, layers }, builder) : { color, layers }),
    opacity,
    alphaMode: blended ? 'blend' : flags & FLAG.masked ? 'mask' : 'opaque',
    twoSided: !!(brush.fx & FX.twoSided),
    ...(shininess > 0 && { specular: shininess, shininess: Math.max(shininess * 128, 1) }),
  });
}

type Paint = Pick<Material, 'color' | 'layers'>;

/** Adds the lightmap to a grey base, because no shadow shows on a lightmap's black areas. A black base restores the baked look. */
function liftLightmap({ color, layers }: Paint, builder: ModelBuilder): Paint {
  const lightmap = layers.find(({ uvSet }) => uvSet === 1);
  const isPlainProduct = color.every((value) => value === 1) && layers.every(({ blend }) => blend === 'multiply');
  if (!lightmap || !isPlainProduct) return { color, layers };
  builder.warn('Lightmaps add to a grey here, so that no surface is black. A black colour gives the baked look.');
  return {
    color: UNBAKED_GREY,
    layers: [{ ...lightmap, blend: 'add' }, ...layers.filter((layer) => layer !== lightmap)],
  };
}

async function textureLayer(texture: B3dTexture, file: ModelFile, builder: ModelBuilder): Promise<TextureLayer | null> {
  const { flags, blend, scale, position } = texture;
  if (blend === TEXTURE_BLEND.off || texture.file === '') return null;
  if (blend === TEXTURE_BLEND.dot3 || flags & FLAG.environment) {
    builder.warn(`Left out the texture "${texture.file}": bump and environment layers are not drawn.`);
    return null;
  }
  const rule = flags & FLAG.masked ? 'black-is-clear' : flags & FLAG.alpha ? 'brightness' : undefined;
  const image = await builder.addImageFile(file.resources, texture.file, file.path, rule);
  if (image === null) return null;
  const [wrap, wrapV] = [FLAG.clampU, FLAG.clampV].map((clamp) => (flags & clamp ? 'clamp' : 'repeat'));
  return {
    image,
    uvSet: flags & FLAG.secondUvSet ? 1 : 0,
    scale: [toCoordinate(scale[0], 1), toCoordinate(scale[1], 1)],
    offset: [toCoordinate(position[0]), toCoordinate(position[1])],
    rotation: toCoordinate(texture.rotation / RADIANS),
    // Blitz3D rotates, then scales. The order matters only to an uneven scale.
    rotateFirst: texture.rotation !== 0 && scale[0] !== scale[1],
    wrap,
    wrapV: wrapV === wrap ? 'same' : wrapV,
    magFilter: 'linear',
    minFilter: 'linear',
    mipmapFilter: 'linear',
    blend: blend === TEXTURE_BLEND.add ? 'add' : blend === TEXTURE_BLEND.alpha ? 'alpha' : 'multiply',
    gain: blend === TEXTURE_BLEND.multiply2 ? DOUBLED : 1,
  };
}
