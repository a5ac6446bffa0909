import { dequal } from 'dequal';
import { stable } from '../../cache/cached.ts';
import { sameFields } from '../../cache/equality.ts';
import type { Frustum } from '../../math/frustum.ts';
import { clipFromWorld } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import { submittedLights } from '../../scene/lights.ts';
import type { Posed } from '../../scene/pose.ts';
import type { Camera } from '../../scene/schema.ts';
import type { LightListRule } from '../../shadows/lightLists.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Services } from '../device/services.ts';
import type { BatchDraw, CasterDraws } from '../materials/batchDraws.ts';
import type { PosedOptions } from '../options.ts';
import type { FinishStep } from '../passes/finishPass.ts';
import type { ParticlePipelines } from '../passes/particlePass.ts';
import type { FrameTargets } from '../passes/targets.ts';
import type { Wireframe } from '../passes/wireframePass.ts';
import type { NeutralShadows } from '../shadows/shadowGroup.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import type { Emitter } from '../world/particles.ts';
import { Particles } from '../world/particles.ts';
import type { World, WorldChanges } from '../world/world.ts';
import type { Lighting, LightingInput } from './lighting.ts';
import { LightingBuffers } from './lighting.ts';
import type { Planned } from './planning.ts';
import type { Mirror, Prepared } from './preparation.ts';
import type { ViewSetup } from './viewBuffer.ts';
import { VIEW_INDEX, type ViewBuffer } from './viewBuffer.ts';

/**
 * All that the picture is drawn from, besides the entities and the maps' texels. The passes are given nothing else, and
 * it is a new object whenever a field changes, so the picture is stale exactly when it is.
 */
export interface PictureState {
  view: ViewSetup;
  lighting: Lighting;
  lightLists: LightListRule | null;
  background: Vec3;
  draws: BatchDraw[];
  chainEnds: Uint32Array | undefined;
  wireframe: Wireframe | undefined;
  targets: FrameTargets;
  finish: FinishStep[];
  fillsBackground: boolean;
  mirrors: Mirror[];
  emitters: Emitter[];
  particlePipelines: ParticlePipelines | undefined;
}

/** What the GPU has been given for one frame. */
export interface FrameState {
  sources: Source[];
  /** By source index. */
  casterDraws: CasterDraws[];
  picture: PictureState;
  lightingInput: LightingInput;
  /** Since the last frame that was uploaded. */
  changes: WorldChanges;
}

const BLACK: Vec3 = [0, 0, 0];

/** The step that sends a frame's instances, constants, lights and emitters to the GPU. */
export class Upload {
  private readonly lighting: LightingBuffers;
  private readonly particles: Particles;
  private readonly keep = {
    view: stable<ViewSetup>(dequal),
    lightLists: stable<LightListRule | null>(dequal),
    picture: stable<PictureState>(sameFields),
  };
  private last: PictureState | undefined;
  private readonly views: ViewBuffer;

  constructor(services: Services, views: ViewBuffer, neutral: NeutralShadows) {
    this.views = views;
    this.lighting = new LightingBuffers(services, neutral);
    this.particles = new Particles(services);
  }

  upload(
    world: World,
    { setup, plan }: Planned,
    sources: Source[],
    prepared: Prepared,
    options: PosedOptions,
  ): FrameState {
    const { keep } = this;
    const { origin } = world;
    const { width, height, view: debugView = 'lit' } = options;
    const lights = submittedLights(setup);
    const lightLists = keep.lightLists(rulesOf(setup).lightLists(setup, plan.sources));
    world.updateLightLists(lights, lightLists);
    const changes = world.commit();

    const lightingInput = {
      setup,
      sources,
      origin,
      debugView,
      listsPerEntity: lightLists !== null,
      debugLightId: options.viewLightId ?? plan.sources.at(0)?.id ?? lights.at(0)?.id,
      cookies: prepared.cookies,
      views: this.views.reserve(sources.length),
      instances: world.instanceBuffer.storage.buffer,
    };
    const { targets, finish, fillsBackground, mirrors, particlePipelines } = prepared;
    const frustum = viewFrustum(setup.camera, sources, options);
    const view = {
      frustum,
      clipFromWorld: clipFromWorld(frustum, origin, true),
      width,
      height,
      showsMirrors: mirrors.length > 0,
      aids: options.lookThrough ? undefined : options.aids,
    };
    const picture = keep.picture({
      lightLists,
      targets,
      finish,
      fillsBackground,
      mirrors,
      particlePipelines,
      view: keep.view(view),
      lighting: this.lighting.upload(lightingInput),
      background: debugView === 'lit' ? setup.settings.background : BLACK,
      draws: prepared.pictureDraws,
      chainEnds: prepared.chainEnds,
      wireframe: prepared.wireframe,
      emitters: this.particles.upload(world, prepared.emitters, options.time ?? 0),
    });
    if (picture !== this.last) this.views.write(VIEW_INDEX.main, picture.view, origin);
    this.last = picture;
    return { sources, casterDraws: prepared.casterDraws, picture, lightingInput, changes };
  }

  destroy(): void {
    this.lighting.destroy();
    this.particles.destroy();
  }
}

function viewFrustum(camera: Posed<Camera>, sources: Source[], options: PosedOptions): Frustum {
  const { lookThrough, viewCamera = camera } = options;
  const aspect = options.width / options.height;
  const view =
    lookThrough && sources.find(({ light }) => light.id === lookThrough.lightId)?.views.at(lookThrough.layer);
  if (!view) return cameraFrustum(viewCamera, aspect);
  const { halfWidth, halfHeight } = view;
  return {
    ...view,
    halfWidth: Math.max(halfWidth, halfHeight * aspect),
    halfHeight: Math.max(halfHeight, halfWidth / aspect),
  };
}
