import type { Vec3 } from '../../../math/vectors.ts';
import type { Material, TextureInput } from '../../../scene/material.ts';
import { createMaterial } from '../../../scene/schema.ts';
import { listNames } from '../../../text/format.ts';
import type { Tally } from '../../limits.ts';
import type { ModelBuilder } from '../builder.ts';
import type { AlphaRule } from '../pixels.ts';
import type { Resources } from '../resources.ts';
import { bounded, toCoordinate, toUnit, toVec3 } from '../values.ts';
import { nameOf, numbersOf, statementsOf, toNumber } from './statements.ts';

export interface MtlMaterial {
  name: string;
  /** The MTL file, which its texture paths are relative to. */
  path: string;
  /** The text after each keyword, by keyword in lower case. */
  fields: Map<string, string>;
}

/** The format has about forty keywords. */
const MAX_FIELDS = 100;

export function parseMtl(bytes: Uint8Array, path: string, tally: Tally): MtlMaterial[] {
  const materials: MtlMaterial[] = [];
  for (const { keyword, text } of statementsOf(bytes)) {
    const fields = materials.at(-1)?.fields;
    if (keyword === 'newmtl') {
      tally.add('materials');
      materials.push({ name: nameOf(text), path, fields: new Map() });
    } else if (fields && fields.size < MAX_FIELDS) fields.set(keyword, text);
  }
  return materials;
}

/** An option of a texture statement, with its values. Whatever follows the last option is the file's name. */
const OPTION =
  /^-(?:(o|s|t|mm)((?:\s+[-+.,\de]+(?=\s)){1,3})|(blend[uv]|bm|boost|cc|clamp|imfchan|texres|type)\s+(\S+))\s+/i;

function parseMap(statement: string): { file: string; placement: Omit<TextureInput, 'image'> } {
  const options = new Map<string, string>();
  let text = nameOf(statement);
  for (let match = OPTION.exec(text); match; match = OPTION.exec(text)) {
    options.set((match[1] ?? match[3]).toLowerCase(), match[2] ?? match[4]);
    text = text.slice(match[0].length);
  }
  const [scaleU, scaleV] = toVec3(numbersOf(options.get('s') ?? ''), (value) => toCoordinate(value, 1));
  const [offsetU, offsetV] = toVec3(numbersOf(options.get('o') ?? ''));
  return {
    file: nameOf(text),
    placement: {
      uvSet: 0,
      scale: [scaleU, scaleV],
      // The options act on a v that counts from the bottom, and ours counts from the top.
      offset: [offsetU, toCoordinate(1 - scaleV - offsetV)],
      rotation: 0,
      wrap: options.get('clamp')?.toLowerCase() === 'on' ? 'clamp' : 'repeat',
    },
  };
}

export async function mtlMaterial(
  { name, path, fields }: MtlMaterial,
  resources: Resources,
  builder: ModelBuilder,
): Promise<Material> {
  const scalar = (key: string): number =>
    toNumber(
      nameOf(fields.get(key) ?? '')
        .split(/\s/)
        .at(-1) || 'NaN',
    );
  const color = (key: string, absent: number): Vec3 => {
    const [r = absent, g = r, b = r] = numbersOf(fields.get(key) ?? '').filter(Number.isFinite);
    return toVec3([r, g, b], toUnit);
  };
  const layer = async (map: ReturnType<typeof parseMap>, rule?: AlphaRule): Promise<TextureInput[]> => {
    const image = map.file ? await builder.addImageFile(resources, map.file, path, rule) : null;
    return image === null ? [] : [{ image, ...map.placement }];
  };

  const diffuseMap = parseMap(fields.get('map_kd') ?? '');
  const dissolveMap = parseMap(fields.get('map_d') ?? '');
  const base = await layer(diffuseMap);
  // Naming the colour map again means that its own alpha cuts out.
  const ownAlpha = dissolveMap.file === diffuseMap.file;
  const stencil = ownAlpha ? [] : await layer(dissolveMap, 'stencil');
  const cutOut = (ownAlpha ? base : stencil).length > 0;
  const unused = [...fields.keys()].filter((key) => /^(map_(?!kd$|d$|ka$)|bump$|norm$|disp$|refl$|decal$)/.test(key));
  if (unused.length > 0)
    builder.warn(`Left out MTL maps of the kind ${listNames(unused)}: only map_Kd and map_d are drawn.`);

  const diffuse = color('kd', diffuseMap.file ? 1 : 0.8);
  const dissolve = toUnit(fields.has('d') ? scalar('d') : 1 - scalar('tr'));
  // Exporters disagree on whether d and Tr are opacity or transparency, and none intends an invisible surface.
  if (dissolve === 0) builder.warn('Materials whose d or Tr would make them invisible are opaque instead.');
  const opacity = dissolve || 1;
  return createMaterial({
    name,
    // Maya and 3ds Max write black where a map gives the colour.
    color: diffuseMap.file && Math.max(...diffuse) === 0 ? [1, 1, 1] : diffuse,
    emission: fields.has('map_ke') ? [0, 0, 0] : color('ke', 0),
    specular: scalar('ns') > 0 && !(scalar('illum') < 2) ? Math.max(...color('ks', 0)) : 0,
    shininess: bounded(scalar('ns'), 1, 4096, 32),
    opacity,
    alphaMode: opacity < 1 ? 'blend' : cutOut ? 'mask' : 'opaque',
    // OBJ has no two-sided flag, and its viewers draw both sides.
    twoSided: true,
    layers: [...base, ...stencil],
  });
}
