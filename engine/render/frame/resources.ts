import { adapterTier } from '../../shadows/tiers.ts';
import type { GpuContext } from '../device/device.ts';
import { Layouts } from '../device/layouts.ts';
import { Pipelines } from '../device/pipelines.ts';
import type { Services } from '../device/services.ts';
import { Tasks } from '../device/tasks.ts';
import { Cookies } from '../materials/cookies.ts';
import { CustomShaders } from '../materials/customShaders.ts';
import { Images } from '../materials/images.ts';
import { Materials } from '../materials/materials.ts';
import type { RendererOptions } from '../options.ts';
import { Particles } from '../passes/particles.ts';
import { Targets } from '../passes/targets.ts';
import { ShadowBindings } from '../shadows/shadowBindings.ts';
import { ShadowMaps } from '../shadows/shadowMaps.ts';
import { DrawLists } from '../visibility/drawLists.ts';
import { Geometry } from '../world/geometry.ts';
import { World } from '../world/world.ts';
import { FrameBindings } from './frameBindings.ts';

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

  constructor({ device, adapter, limits }: GpuContext, options: RendererOptions, onTaskDone: () => void) {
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
    this.images = new Images(services, options.decodeImage, adapter.software);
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
