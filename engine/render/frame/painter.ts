import { type Bounds, isEmptyBounds } from '../../math/bounds.ts';
import { clipFromWorld, type Frustum } from '../../math/frustum.ts';
import type { Rect } from '../../math/rect.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import type { Scene } from '../../scene/schema.ts';
import { SHADOW_SLOTS } from '../../shaders/layout/structs.ts';
import type { Plan } from '../../shadows/plan.ts';
import { fitShadowLayers, type ShadowLayer } from '../../shadows/rules/blitz3d/fit.ts';
import { createBindGroup } from '../device/buffers.ts';
import { Memo, sameItems } from '../device/memo.ts';
import { drawScreen } from '../device/screenPass.ts';
import type { PassTimer } from '../device/timer.ts';
import type { RenderOptions } from '../options.ts';
import { recordFinish } from '../passes/finishPass.ts';
import { planViewJobs, recordViewJob } from '../passes/picturePass.ts';
import { type LayerJob, planLayerJobs, recordLayerJob } from '../passes/shadowPass.ts';
import type { FrameStats } from '../report.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import { sampleCount } from '../visibility/drawLists.ts';
import { pictureDamage } from '../visibility/pictureDamage.ts';
import { CASTS, SHOWN } from '../world/world.ts';
import { VIEW_INDEX, type ViewSetup } from './frameBindings.ts';
import type { Prepared } from './preparation.ts';
import type { Resources } from './resources.ts';

/** One frame's worth of input, with everything compiled and allocated. */
export interface FrameInput {
  frame: number;
  scene: Scene;
  plan: Plan;
  sources: Source[];
  prepared: Prepared;
  options: RenderOptions;
}

export interface Painted {
  view: ViewSetup;
  /** Null if the frame gave the GPU nothing to do. */
  stats: Omit<FrameStats, 'cpuMs'> | null;
}

/** Finds what is stale in the maps and the picture, and draws only that. */
export class Painter {
  /** What the maps, the picture, the target and the shadow records were last made from. */
  private casterInputs: unknown[] = [];
  private pictureInputs: unknown[] = [];
  private presented: RenderOptions['target'];
  private recordInputs: unknown[] = [];
  private readonly layers = Array.from({ length: SHADOW_SLOTS }, () => new Memo<ShadowLayer[]>());
  private readonly presentGroup = new Memo<GPUBindGroup>();
  private readonly resources: Resources;
  private readonly timer: PassTimer;

  constructor(resources: Resources, timer: PassTimer) {
    this.resources = resources;
    this.timer = timer;
  }

  paint(input: FrameInput): Painted {
    const { resources, timer } = this;
    const { world, lists, particles } = resources;
    const { scene, plan, sources, prepared, options, frame } = input;
    const { width, height } = options;

    world.updateLightLists(scene, plan);
    const changes = world.commit();
    const casterInputs = [prepared.materials, scene.settings.casterSide];
    if (!sameItems(casterInputs, this.casterInputs)) changes.extent = 'rebuilt';
    this.casterInputs = casterInputs;
    const [receivers, casters] = [world.boxes.bounds(SHOWN), world.boxes.bounds(CASTS)];
    const viewLightId =
      options.viewLightId ?? plan.sources.at(0)?.id ?? scene.lights.find(({ enabled }) => enabled)?.id;
    resources.frame.writeFrame(scene, world.origin, prepared.view, viewLightId);
    resources.frame.writeLights(
      scene,
      world.origin,
      sources.map(({ light, map }) => (map ? light.id : null)),
    );

    const { device } = resources.services;
    const tally = { draws: 0, triangles: 0 };
    const unrecorded: LayerJob[] = [];
    const recordLayers = (): GPUCommandEncoder => {
      const encoder = device.createCommandEncoder();
      lists.upload();
      for (const job of unrecorded.splice(0))
        recordLayerJob(resources, encoder, job, prepared.casterDraws, timer, tally);
      return encoder;
    };
    const layerJobs = sources.flatMap((source) => {
      const layers = this.layersOf(scene, source, width / height, casters);
      const jobs = planLayerJobs(resources, source, layers, changes, frame);
      unrecorded.push(...jobs);
      // Whole layers are sent at once, so that the GPU draws them while the next are culled.
      if (jobs.some(({ rect }) => !rect)) device.queue.submit([recordLayers().finish()]);
      return jobs;
    });
    this.writeShadowRecords(input, layerJobs);

    const frustum = viewFrustum(input);
    const view = {
      frustum,
      clipFromWorld: clipFromWorld(frustum, world.origin, true),
      width,
      height,
      showsMirrors: prepared.mirrors.length > 0,
    };

    const pictureInputs = [
      ...[scene.settings, scene.fog, scene.camera, scene.lights, ...sources.map(({ map }) => map)],
      ...[prepared.pictureDraws, prepared.targets, prepared.view, viewLightId, resources.cookies.view],
      ...[options.viewCamera, options.lookThrough?.lightId, options.lookThrough?.layer],
      ...(prepared.emitters.length > 0 ? [options.time, scene.entities] : []),
    ];
    const entitiesChanged = changes.extent !== 'boxes' || changes.boxes.length > 0;
    // Fog and mirrors show a change far from where it happened.
    const local =
      changes.extent === 'boxes' &&
      !prepared.targets.fog &&
      !view.showsMirrors &&
      (options.partialRedraw ?? true) &&
      !isEmptyBounds(receivers);
    let stale: Rect | null = { x: 0, y: 0, width, height };
    if (options.mapsOnly) stale = null;
    else if (sameItems(pictureInputs, this.pictureInputs) && (local || !entitiesChanged)) {
      stale = pictureDamage(view, changes.boxes, layerJobs, scene.settings, receivers);
    }
    this.pictureInputs = options.mapsOnly ? [] : pictureInputs;

    const pictureShare = stale ? (stale.width * stale.height) / (width * height) : 0;
    const part = pictureShare < 1 ? stale : null;
    const viewJobs = stale ? planViewJobs(resources, prepared, view, part) : [];
    const presenting =
      !options.mapsOnly && (stale !== null || options.target !== this.presented) ? options.target : undefined;
    if (options.mapsOnly) resources.frame.writeView(VIEW_INDEX.main, view, world.origin);
    if (layerJobs.length === 0 && !stale && !presenting) return { view, stats: null };

    let encoder = recordLayers();
    const shadowDraws = tally.draws;
    if (stale) {
      particles.update(world, prepared.emitters, options.time ?? 0);
      particles.simulate(encoder, sampleCount(scene.settings), timer);
      for (const job of viewJobs) recordViewJob(resources, encoder, job, scene, prepared, timer, tally);
      // A whole view is sent at once, so that the GPU draws it while the last passes are recorded.
      if (!part) {
        device.queue.submit([encoder.finish()]);
        encoder = device.createCommandEncoder();
      }
      recordFinish(resources, encoder, prepared.finish, part, timer);
      this.presented = undefined;
    }
    if (presenting) this.present(encoder, prepared, presenting);
    timer.resolve(encoder);
    device.queue.submit([encoder.finish()]);
    return { view, stats: { ...tally, shadowDraws, layersRedrawn: layerJobs.length, pictureShare } };
  }

  private layersOf(scene: Scene, { light, map, slot }: Source, aspect: number, casters: Bounds): ShadowLayer[] {
    if (!map) return [];
    const camera = light.type === 'directional' ? [scene.camera, aspect] : [];
    const inputs = [scene.settings, light, map.resolution, map.layers, ...casters.min, ...casters.max, ...camera];
    return this.layers[slot].get(inputs, () => fitShadowLayers(scene, light, map, aspect, casters));
  }

  private writeShadowRecords({ scene, sources }: FrameInput, layerJobs: LayerJob[]): void {
    const { shadows, world } = this.resources;
    const layersMoved = layerJobs.some(({ rect }) => !rect);
    const inputs = [
      scene.settings,
      scene.lights,
      scene.camera.near,
      scene.camera.far,
      ...sources.map(({ map }) => map),
    ];
    if (layersMoved || !sameItems(inputs, this.recordInputs)) shadows.write(scene, sources, world.origin);
    this.recordInputs = inputs;
  }

  private present(
    encoder: GPUCommandEncoder,
    { present, targets }: Prepared,
    target: NonNullable<RenderOptions['target']>,
  ): void {
    const pipeline = present?.value;
    if (!pipeline) return;
    const { device } = this.resources.services;
    const group = this.presentGroup.get([pipeline, targets.picture], () =>
      createBindGroup(device, pipeline.getBindGroupLayout(0), [targets.picture.view]),
    );
    drawScreen(encoder, target.view(), pipeline, group);
    this.presented = target;
  }
}

function viewFrustum({ scene, sources, options }: FrameInput): Frustum {
  const { lookThrough, viewCamera = scene.camera } = options;
  const aspect = options.width / options.height;
  const layer =
    lookThrough && sources.find(({ light }) => light.id === lookThrough.lightId)?.map?.drawn.at(lookThrough.layer);
  if (!layer) return cameraFrustum(viewCamera, aspect);
  return {
    ...layer,
    halfWidth: layer.halfWidth * Math.max(aspect, 1),
    halfHeight: layer.halfHeight / Math.min(aspect, 1),
  };
}
