import { toUint8Array } from 'js-base64';
import { InputError } from '../../../scene/inputError.ts';
import type { Material, TextureInput } from '../../../scene/material.ts';
import { createMaterial } from '../../../scene/schema.ts';
import { fileName } from '../../folder.ts';
import { checkLimit } from '../../limits.ts';
import type { ModelBuilder, ModelFile } from '../builder.ts';
import type { AlphaRule } from '../pixels.ts';
import { bounded, toCoordinate, toUnit, toVec3 } from '../values.ts';
import type { FbxObject } from './objects.ts';
import { childOf, textOf, type Value } from './records.ts';

/** The properties that a colour or a transparency map feeds: FBX's own, and those of Maya's and 3ds Max's PBR materials. */
const COLOUR_MAP = /^DiffuseColor$|\|(base_?color(_map)?|TEX_color_map)$/i;
const OPACITY_MAP = /^Transparen(tColor|cyFactor)$|\|(opacity|cutout_map|opacity_map)$/i;
export const PLAIN = createMaterial();

const pathOf = ({ record }: FbxObject): string =>
  textOf(record, 'RelativeFilename') || textOf(record, 'FileName') || textOf(record, 'Filename');

/** Makes Classic materials, each once. */
export class MaterialConverter {
  private readonly materials = new Map<FbxObject, Material>();
  private readonly images = new Map<string, string | null>();
  /** The images that the file holds, by path. Each is stored once, whatever number of textures use it. */
  private readonly embedded = new Map<string, Value[]>();
  private readonly file: ModelFile;
  private readonly builder: ModelBuilder;

  constructor(file: ModelFile, builder: ModelBuilder, objects: FbxObject[]) {
    this.file = file;
    this.builder = builder;
    for (const video of objects.filter(({ kind }) => kind === 'Video')) {
      const content = childOf(video.record, 'Content')?.values ?? [];
      if (content.some((piece) => typeof piece !== 'number' && piece.length > 0))
        this.embedded.set(pathOf(video), content);
    }
  }

  async convert(source: FbxObject | undefined): Promise<Material> {
    if (!source) return PLAIN;
    const material = this.materials.get(source) ?? (await this.build(source));
    checkLimit('materials', this.materials.set(source, material).size, 'The model');
    return material;
  }

  private async build(source: FbxObject): Promise<Material> {
    const maps = source.children.flatMap(({ object, property }) => {
      const texture = object.kind === 'LayeredTexture' ? object.list('Texture')[0] : object;
      return texture?.kind === 'Texture' ? [{ texture, property }] : [];
    });
    const [colourMap, opacityMap] = [COLOUR_MAP, OPACITY_MAP].map(
      (use) => maps.find(({ property }) => use.test(property))?.texture,
    );
    if (maps.some(({ texture }) => texture !== colourMap && texture !== opacityMap))
      this.builder.warn('Left out FBX maps other than those of colour and transparency.');
    const base = await this.layer(colourMap);
    // Naming the colour map again means that its own alpha cuts out.
    const ownAlpha = !!colourMap && !!opacityMap && pathOf(colourMap) === pathOf(opacityMap);
    const stencil = ownAlpha ? [] : await this.layer(opacityMap, 'stencil');
    const cutOut = (ownAlpha ? base : stencil).length > 0;

    const colour = (name: string, absent: number): number[] =>
      source
        .vector(`${name}Color`, absent)
        .multiplyScalar(source.number(`${name}Factor`, 1))
        .toArray();
    const clearness = source
      .vector('TransparentColor')
      .toArray()
      .reduce((sum, value) => sum + value / 3, 0);
    // No exporter intends an invisible surface.
    const opacity =
      (cutOut ? 1 : toUnit(source.number('Opacity', 1 - clearness * source.number('TransparencyFactor')))) || 1;
    return createMaterial({
      name: source.name,
      // In FBX, a map takes the place of the colour.
      color: base.length > 0 ? [1, 1, 1] : toVec3(colour('Diffuse', 0.8), toUnit),
      emission: maps.some(({ property }) => property.startsWith('Emissive'))
        ? [0, 0, 0]
        : toVec3(colour('Emissive', 0), toUnit),
      specular: /phong/i.test(textOf(source.record, 'ShadingModel')) ? toUnit(Math.max(...colour('Specular', 0))) : 0,
      shininess: bounded(source.number('ShininessExponent', 20), 1, 4096),
      opacity,
      alphaMode: opacity < 1 ? 'blend' : cutOut ? 'mask' : 'opaque',
      layers: [...base, ...stencil],
    });
  }

  private async layer(texture: FbxObject | undefined, rule?: AlphaRule): Promise<TextureInput[]> {
    const image = texture && (await this.imageOf(texture, rule));
    if (!image) return [];
    const [wrap, wrapV] = ['WrapModeU', 'WrapModeV'].map((name) => (texture.number(name) ? 'clamp' : 'repeat'));
    const [[scaleU, scaleV], [u, v]] = [
      toVec3(texture.vector('Scaling', 1).toArray()),
      toVec3(texture.vector('Translation').toArray()),
    ];
    // The transform acts on a v that counts from the bottom, and ours counts from the top.
    return [
      {
        image,
        scale: [scaleU, scaleV],
        offset: [u, toCoordinate(1 - scaleV - v)],
        wrap,
        wrapV: wrapV === wrap ? 'same' : wrapV,
      },
    ];
  }

  private async imageOf(texture: FbxObject, rule?: AlphaRule): Promise<string | null> {
    const { builder, file, images } = this;
    const path =
      [...texture.list('Video'), texture].map(pathOf).find((each) => this.embedded.has(each)) ?? pathOf(texture);
    const content = this.embedded.get(path);
    if (!content) return builder.addImageFile(file.resources, path || texture.name, file.path, rule);
    const key = `${rule} ${path}`;
    if (!images.has(key))
      images.set(key, await builder.addImage(fileName(path.replaceAll('\\', '/')), async () => bytesOf(content), rule));
    return images.get(key) ?? null;
  }
}

/** A text file holds an image as pieces of base64. */
function bytesOf(content: Value[]): Uint8Array {
  if (content[0] instanceof Uint8Array) return new Uint8Array(content[0]);
  try {
    const pieces = content.map((piece) => toUint8Array(String(piece)));
    const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of pieces) {
      bytes.set(piece, at);
      at += piece.length;
    }
    return bytes;
  } catch {
    throw new InputError('its data is not base64');
  }
}
