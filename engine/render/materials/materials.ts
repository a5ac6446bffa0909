import { sameItems } from '../../cache/equality.ts';
import { prune } from '../../cache/prune.ts';
import { RADIANS } from '../../math/vectors.ts';
import type { Assets } from '../../scene/assets.ts';
import {
  classicLayers,
  LAYER_BLENDS,
  type Material,
  type MaterialType,
  MIPMAP_FILTERS,
  STANDARD_MAPS,
  TEXTURE_WRAPS,
  type TextureLayer,
  type TextureUse,
  textureWraps,
} from '../../scene/material.ts';
import type { Manifest } from '../../shaders/custom/manifest.ts';
import { packStruct, type StructValues } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import { coverageSlots } from '../../shaders/mesh/cutOuts.ts';
import { MIRROR_LAYER } from '../../shaders/mesh/meshProgram.ts';
import { fallbackType } from '../../shadows/tiers.ts';
import { createBindGroup, createUniformBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Batch } from '../world/batches.ts';

import type { CoverageMaps } from './coverageMaps.ts';
import type { CompiledShader } from './customShaders.ts';
import type { Images } from './images.ts';
import { builtInProgram, type MeshProgram } from './meshPipelines.ts';

/** A texture in one of a material's slots. `content` is an image reference, or `MIRROR_VIEW`. */
export interface BoundTexture {
  view: GPUTextureView;
  content: string;
  /** Of an image. */
  size?: { width: number; height: number };
  /** It is that image's coverage map. */
  coverage?: boolean;
}

const MIRROR_VIEW = 'mirror view';

/** A material as it is drawn, after any fallback. */
export interface DrawnMaterial {
  type: MaterialType;
  program: MeshProgram | CompiledShader;
  /** By the slot's name in WGSL. Any other slot holds the neutral white texture. */
  textures: Map<string, BoundTexture>;
  constants: GPUBuffer;
  group: GPUBindGroup;
}

/** Null unless a custom shader draws it. */
export const manifestOf = ({ program }: DrawnMaterial): Manifest | null =>
  'manifest' in program ? program.manifest : null;

/** All that a material's bind group and program depend on, besides the material and its images. */
export interface MaterialContext extends LightingFeatures {
  assets: Assets;
  perVertex: boolean;
  keepsCoverage: boolean;
  /** By shader id. */
  programs: ReadonlyMap<string, CompiledShader>;
  /** The pictures of the mirrors that get one, by material key. */
  mirrorViews: ReadonlyMap<string, GPUTextureView>;
}

const COLOR_MAPS: readonly string[] = ['baseColor', 'emissive'];

/** Bind groups for the materials in use, by material key. */
export class Materials {
  private readonly drawn = new Map<string, { inputs: unknown[]; material: DrawnMaterial }>();
  private readonly services: Services;
  private readonly images: Images;
  private readonly coverage: CoverageMaps;

  constructor(services: Services, images: Images, coverage: CoverageMaps) {
    this.coverage = coverage;
    this.services = services;
    this.images = images;
  }

  /** Returns each batch's material. */
  update(batches: readonly Batch[], context: MaterialContext): DrawnMaterial[] {
    const current = new Map<string, DrawnMaterial>();
    const colored = new Set(batches.filter(({ mesh }) => mesh.colors).map(({ materialKey }) => materialKey));
    const byBatch = batches.map(({ materialKey: key, material }) => {
      const drawn = current.get(key) ?? this.resolve(key, material, colored.has(key), context);
      current.set(key, drawn);
      return drawn;
    });
    prune(this.drawn, current, ({ material }) => material.constants.destroy());
    return byBatch;
  }

  destroy(): void {
    prune(this.drawn, new Set(), ({ material }) => material.constants.destroy());
  }

  private resolve(key: string, material: Material, vertexColors: boolean, context: MaterialContext): DrawnMaterial {
    const { device, tier, layouts } = this.services;
    const { assets, perVertex, cookies, shadows, programs, mirrorViews } = context;
    const mirrorView = mirrorViews.get(key);
    const compiled = material.shader === null ? undefined : programs.get(material.shader);
    const type = fallbackType(material, tier, perVertex, compiled !== undefined);
    const custom = type === 'custom' ? compiled : undefined;
    const usage = { perVertex, cookies, shadows, vertexColors };
    const standard = type === 'standard';

    const textures = new Map<string, BoundTexture>();
    const bind = <Use extends TextureUse>(slot: string, use: Use | null, srgb: boolean): Use | null => {
      const image = use && this.images.get(use.image, assets, srgb);
      if (image) textures.set(slot, { view: image.view, content: use.image, size: image.texture });
      return image ? use : null;
    };
    const layers = standard
      ? []
      : classicLayers(material)
          .slice(0, mirrorView && MIRROR_LAYER)
          .map((layer, i) => bind(`layer${i}`, layer, true));
    const maps = standard
      ? STANDARD_MAPS.map((name) => bind(`${name}Map`, material.maps[name], COLOR_MAPS.includes(name)))
      : [];
    if (mirrorView) textures.set(`layer${MIRROR_LAYER}`, { view: mirrorView, content: MIRROR_VIEW });

    const dithered = context.keepsCoverage && !custom && material.alphaMode !== 'opaque';
    const alphaUses = standard ? maps.slice(0, 1) : layers.map((layer) => (layer?.blend === 'multiply' ? layer : null));
    const coverage = dithered ? this.coverageMaps(alphaUses, material.alphaCutoff, assets) : [];
    const coveredLayers = coverage.reduce((bits, { layer }) => bits | (1 << layer), 0);
    for (const [i, { slot }] of coverageSlots(standard, layers.length, coveredLayers).entries())
      textures.set(slot, coverage[i]);

    const inputs = [
      type,
      custom,
      ...Object.values(usage),
      ...[...textures].flatMap(([slot, { view }]) => [slot, view]),
    ];
    const known = this.drawn.get(key);
    if (known && sameItems(inputs, known.inputs)) return known.material;
    known?.material.constants.destroy();

    const values = packStruct(STRUCTS.Material, {
      alphaCutoff: material.alphaMode === 'opaque' ? -1e30 : material.alphaCutoff,
      blended: material.alphaMode === 'blend',
      twoSided: material.twoSided,
      ...reflectanceConstants(material),
      normalScale: material.normalScale,
      occlusionStrength: material.occlusionStrength,
      mirror: mirrorView ? material.mirror : 0,
      layers: layers.map(textureConstants),
      maps: maps.map(textureConstants),
    });
    const constants = createUniformBuffer(device, 'material', values.byteLength);
    device.queue.writeBuffer(constants, 0, values);
    const { layout, slots } = layouts.material(standard);
    const resources = slots.map(({ name, kind }) =>
      kind === 'uniform' ? constants : (textures.get(name) ?? this.images.white).view,
    );

    const features = {
      standard,
      ...usage,
      textures: standard
        ? Number(textures.size > 0 || STANDARD_MAPS.some((name) => material.maps[name]))
        : layers.length,
      cutOut: material.alphaMode !== 'opaque',
      coveredLayers,
      mirror: mirrorView !== undefined,
    };
    const program = custom ?? builtInProgram(this.services, features);
    const drawn = { type, program, textures, constants, group: createBindGroup(device, layout, resources) };
    this.drawn.set(key, { inputs, material: drawn });
    return drawn;
  }

  /** For the images that can cut a material out, as far as the layers after its own have room. */
  private coverageMaps(
    uses: (TextureUse | null)[],
    cutoff: number,
    assets: Assets,
  ): (BoundTexture & { layer: number })[] {
    const maps = uses.flatMap((use, layer) => {
      const image = use && this.images.get(use.image, assets, true);
      const map = image && this.coverage.get(image, use, cutoff);
      return map ? [{ view: map.view, content: use.image, coverage: true, layer }] : [];
    });
    return maps.slice(0, Math.max(MIRROR_LAYER - uses.length, 0));
  }
}

/** A Standard material that falls back to Classic has no highlight. */
export function reflectanceConstants({ type, specular, shininess, metallic, roughness }: Material): StructValues {
  return { specular: type === 'standard' ? 0 : specular, shininess, metallic, roughness };
}

const filterCode = (filter: TextureUse['mipmapFilter'] = 'linear'): number => MIPMAP_FILTERS.indexOf(filter);

export function textureConstants(use: TextureUse | TextureLayer | null): StructValues {
  if (!use) return {};
  const [sin, cos] = [Math.sin(use.rotation * RADIANS), Math.cos(use.rotation * RADIANS)];
  const [u, v] = use.scale;
  const [wrap, wrapV] = textureWraps(use).map((mode) => TEXTURE_WRAPS.indexOf(mode));
  return {
    uvMatrix: use.rotateFirst ? [cos * u, -sin * v, sin * u, cos * v] : [cos * u, -sin * u, sin * v, cos * v],
    uvOffset: use.offset,
    uvSet: use.uvSet,
    wrap,
    wrapV,
    magFilter: filterCode(use.magFilter),
    minFilter: filterCode(use.minFilter),
    mipmapFilter: filterCode(use.mipmapFilter),
    present: 1,
    ...('blend' in use && { blend: LAYER_BLENDS.indexOf(use.blend), gain: use.gain }),
  };
}
