import { cached, stable } from '../../cache/cached.ts';
import { sameEntries, sameFields, sameItems } from '../../cache/equality.ts';
import type { Scene } from '../../scene/schema.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Services } from '../device/services.ts';
import type { RendererOptions } from '../options.ts';
import type { Batch } from '../world/batches.ts';
import type { CookieArray } from './cookies.ts';
import { Cookies } from './cookies.ts';
import { CoverageMaps } from './coverageMaps.ts';
import type { CompiledShader } from './customShaders.ts';
import { CustomShaders } from './customShaders.ts';
import type { LoadedImage } from './images.ts';
import { Images } from './images.ts';
import type { DrawnMaterial, MaterialContext } from './materials.ts';
import { Materials } from './materials.ts';

/** The materials and cookies of a scene, once all their images have loaded. */
export interface LoadedAssets {
  /** Null while anything is loading. */
  loaded: { materials: DrawnMaterial[]; cookies: CookieArray } | null;
  /** By batch, without the images that are still loading. */
  provisional: DrawnMaterial[];
  warnings: string[];
}

interface Stores {
  images: Images;
  cookies: Cookies;
  coverage: CoverageMaps;
  materials: Materials;
}

/** Turns a scene's images, cookies, shaders and materials into what passes bind. */
export class MaterialAssets {
  readonly shaders: CustomShaders;
  private readonly stores: Stores;
  private readonly keep = {
    programs: stable<ReadonlyMap<string, CompiledShader>>(sameEntries),
    mirrorViews: stable<ReadonlyMap<string, GPUTextureView>>(sameEntries),
    context: stable<MaterialContext>(sameFields),
    materials: stable<DrawnMaterial[]>(sameItems),
  };
  private readonly load = cached(loadAssets);
  private readonly services: Services;

  constructor(services: Services, { decodeImage, lastGoodShaders, hlsl }: RendererOptions) {
    const images = new Images(services, decodeImage);
    this.services = services;
    this.shaders = new CustomShaders(services, lastGoodShaders, hlsl);
    const coverage = new CoverageMaps(services);
    this.stores = {
      images,
      coverage,
      cookies: new Cookies(services),
      materials: new Materials(services, images, coverage),
    };
  }

  get white(): LoadedImage {
    return this.stores.images.white;
  }

  update(
    scene: Scene,
    batches: Batch[],
    samples: number,
    mirrorViews: ReadonlyMap<string, GPUTextureView>,
  ): LoadedAssets {
    const { keep, shaders } = this;
    const rules = rulesOf(scene);
    const perVertex = rules.lightsPerVertex(scene.settings);
    const context = keep.context({
      assets: scene.assets,
      perVertex,
      keepsCoverage: rules.keepsCoverage?.(scene.settings) ?? false,
      cookies: this.services.tier.cookies && !perVertex && scene.lights.some(({ cookie }) => cookie),
      shadows: rules.shader,
      programs: keep.programs(shaders.update(scene.shaders, rules.shader, samples)),
      mirrorViews: keep.mirrorViews(mirrorViews),
    });
    const cookies = new Set(
      perVertex ? [] : scene.lights.flatMap(({ enabled, cookie }) => (enabled && cookie ? [cookie] : [])),
    );
    const { loaded, provisional, warnings } = this.load(this.stores, batches, context, ...cookies);
    if (!loaded || shaders.awaitingFirstVersion) return { loaded: null, provisional, warnings };
    return { loaded: { ...loaded, materials: keep.materials(loaded.materials) }, provisional, warnings };
  }

  destroy(): void {
    for (const store of [...Object.values(this.stores), this.shaders]) store.destroy();
  }
}

function loadAssets(stores: Stores, batches: Batch[], context: MaterialContext, ...wanted: string[]): LoadedAssets {
  const { images } = stores;
  const materials = stores.materials.update(batches, context);
  const cookies = stores.cookies.update(wanted, context.assets, images);
  images.update();
  const coverage = stores.coverage.update();
  return {
    loaded: !images.loading && coverage.ready && cookies ? { materials, cookies } : null,
    provisional: materials,
    warnings: [...images.warnings(), ...coverage.warnings],
  };
}
