import { adapterTier } from '../plan/tiers.ts';
import { Cookies } from './cookies.ts';
import { CustomShaders } from './customShaders.ts';
import type { GpuContext } from './device.ts';
import { DrawLists } from './drawLists.ts';
import { FrameBindings } from './frameBindings.ts';
import { Geometry } from './geometry.ts';
import { Images } from './images.ts';
import { Layouts } from './layouts.ts';
import { Materials } from './materials.ts';
import type { RendererOptions } from './options.ts';
import { Particles } from './particles.ts';
import { Pipelines } from './pipelines.ts';
import type { Services } from './services.ts';
import { ShadowBindings } from './shadowBindings.ts';
import { ShadowMaps } from './shadowMaps.ts';
import { Targets } from './targets.ts';
import { Tasks } from './tasks.ts';
import { World } from './world.ts';

/** Everything that one renderer holds on the GPU. All of it is derived from the scene, so none of it is ever saved. */
export class Resources {
  readonly services: Services;
  readonly world: World;
  readonly geometry: Geometry;
  readonly lists: DrawLists;
  readonly images: Images;
  readonly cookies: Cookies;
  readonly shaders: CustomShaders;
  readonly materials: Materials;
  readonly frame: FrameBindings;
  readonly maps: ShadowMaps;
  readonly shadows: ShadowBindings;
  readonly particles: Particles;
  readonly targets: Targets;

  constructor({ device, limits }: GpuContext, options: RendererOptions, onTaskDone: () => void) {
    const tier = adapterTier(limits.maxSampledTexturesPerShaderStage);
    const tasks = new Tasks(onTaskDone);
    const services = {
      device,
      tier,
      tasks,
      layouts: new Layouts(device, tier),
      pipelines: new Pipelines(device, tasks),
    };
    this.services = services;
    this.world = new World(device);
    this.geometry = new Geometry(device);
    this.lists = new DrawLists(device, this.world, this.geometry);
    this.images = new Images(services, options.decodeImage);
    this.cookies = new Cookies(services);
    this.shaders = new CustomShaders(services, options.lastGoodShaders);
    this.materials = new Materials(services, this.images, this.shaders);
    this.frame = new FrameBindings(services, this.cookies, this.world.instances.storage);
    this.maps = new ShadowMaps(services);
    this.shadows = new ShadowBindings(services);
    this.particles = new Particles(services);
    this.targets = new Targets(device);
  }

  destroy(): void {
    const { world, geometry, lists, images, cookies, materials, frame, maps, shadows, particles, targets } = this;
    for (const part of [
      world.instances.storage,
      geometry,
      lists,
      images,
      cookies,
      materials,
      frame,
      maps.ledger,
      shadows,
      particles,
      targets,
    ]) {
      part.destroy();
    }
  }
}
