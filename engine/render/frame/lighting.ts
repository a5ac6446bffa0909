import { cached, stable } from '../../cache/cached.ts';
import { sameFields } from '../../cache/equality.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { subtract } from '../../math/vectors.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import { submittedLights } from '../../scene/lights.ts';
import type { PosedScene } from '../../scene/pose.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import type { DebugView } from '../../shaders/mesh/debugViews.ts';
import { DEBUG_VIEWS } from '../../shaders/mesh/debugViews.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Uploaded } from '../device/buffers.ts';
import { bindGroupOf, SyncedBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { CookieArray } from '../materials/cookies.ts';
import { type NeutralShadows, packShadowRecords, packShadowViews } from '../shadows/shadowGroup.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import { packLights } from './lightRecords.ts';
import { VIEW_STRIDE } from './viewBuffer.ts';

/** A scene without its entities and assets. */
export type SceneSetup = Pick<PosedScene, 'settings' | 'fog' | 'camera' | 'lights'>;

/** All that the lighting code reads. */
export interface LightingInput {
  setup: SceneSetup;
  sources: Source[];
  origin: Vec3;
  listsPerEntity: boolean;
  debugView: DebugView;
  /** The light that a one-light view shows. */
  debugLightId: string | undefined;
  cookies: CookieArray;
  views: GPUBufferBinding;
  instances: GPUBuffer;
}

/** Bind groups 0, 2 and 3, with the contents of their buffers. It is a new object whenever any of them changes. */
export interface Lighting {
  frameGroup: GPUBindGroup;
  instanceGroup: GPUBindGroup;
  shadowGroup: GPUBindGroup;
  neutralShadowGroup: GPUBindGroup;
  frame: Uploaded;
  lights: Uploaded;
  shadowRecords: Uploaded;
  shadowViews: Uploaded;
}

/** Packs the frame's constants, its lights and its shadow records, and uploads those whose bytes have changed. */
export class LightingBuffers {
  private readonly buffers: Record<'frame' | 'lights' | 'shadowRecords' | 'shadowViews', SyncedBuffer>;
  private readonly pack = {
    frame: cached(packFrame),
    lights: cached(packLights),
    shadowRecords: cached(packShadowRecords),
    shadowViews: cached(packShadowViews),
  };
  private readonly groups = {
    frame: cached(bindGroupOf),
    instances: cached(bindGroupOf),
    shadows: cached(bindGroupOf),
  };
  private readonly keep = stable<Lighting>(sameFields);
  private readonly samplers: Record<'isotropic' | 'anisotropic' | 'comparison', GPUSampler>;
  private readonly services: Services;
  private readonly neutral: NeutralShadows;

  constructor(services: Services, neutral: NeutralShadows) {
    const { device } = services;
    const { UNIFORM, STORAGE } = GPUBufferUsage;
    this.services = services;
    this.neutral = neutral;
    this.buffers = {
      frame: new SyncedBuffer(device, 'frame', UNIFORM),
      lights: new SyncedBuffer(device, 'lights', STORAGE),
      shadowRecords: new SyncedBuffer(device, 'shadow records', UNIFORM),
      shadowViews: new SyncedBuffer(device, 'shadow views', STORAGE),
    };
    const linear = { magFilter: 'linear', minFilter: 'linear' } as const;
    const repeating = { ...linear, mipmapFilter: 'linear', addressModeU: 'repeat', addressModeV: 'repeat' } as const;
    this.samplers = {
      isotropic: device.createSampler(repeating),
      anisotropic: device.createSampler({ ...repeating, maxAnisotropy: 4 }),
      comparison: device.createSampler({ ...linear, compare: 'less-equal' }),
    };
  }

  upload(input: LightingInput): Lighting {
    const { setup, sources, origin, cookies } = input;
    const { buffers, pack, groups, neutral, samplers } = this;
    const { device, layouts, tier } = this.services;
    const mapped = sources.map(({ light, map }) => (map ? light.id : null));
    const frame = buffers.frame.upload(
      pack.frame(setup, origin, input.listsPerEntity, input.debugView, input.debugLightId),
    );
    const lights = buffers.lights.upload(
      pack.lights(setup.lights, setup.settings.exposure, origin, cookies, ...mapped),
    );
    const shadowRecords = buffers.shadowRecords.upload(pack.shadowRecords(setup, sources, origin));
    const shadowViews = buffers.shadowViews.upload(pack.shadowViews(setup, sources, origin));

    const sampler = rulesOf(setup).isotropicTextures ? samplers.isotropic : samplers.anisotropic;
    const textures = [sampler, samplers.comparison, ...(tier.cookies ? [cookies.view] : [])];
    return this.keep({
      frameGroup: groups.frame(device, layouts.frame.layout, frame.buffer, input.views, lights.buffer, ...textures),
      instanceGroup: groups.instances(device, layouts.instances.layout, input.instances),
      shadowGroup: groups.shadows(
        device,
        layouts.shadows.layout,
        ...neutral.slots(sources),
        shadowRecords.buffer,
        shadowViews.buffer,
      ),
      neutralShadowGroup: neutral.group,
      frame,
      lights,
      shadowRecords,
      shadowViews,
    });
  }

  destroy(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
  }
}

/** Sets groups 0, 2 and 3. Mirrors and coverage passes bind the neutral shadows. */
export function bindLighting(
  pass: GPURenderPassEncoder | GPUComputePassEncoder,
  lighting: Lighting,
  viewIndex: number,
  shadows: 'real' | 'neutral' = 'real',
): void {
  pass.setBindGroup(GROUP.frame, lighting.frameGroup, [viewIndex * VIEW_STRIDE]);
  pass.setBindGroup(GROUP.instances, lighting.instanceGroup);
  pass.setBindGroup(GROUP.shadows, shadows === 'real' ? lighting.shadowGroup : lighting.neutralShadowGroup);
}

function packFrame(
  setup: SceneSetup,
  origin: Vec3,
  listsPerEntity: boolean,
  view: DebugView,
  lightId: string | undefined,
): ArrayBuffer {
  const { settings, fog, camera } = setup;
  const lights = submittedLights(setup);
  return packStruct(STRUCTS.Frame, {
    origin,
    lightCount: lights.length,
    ambient: settings.ambient,
    listsPerEntity,
    cameraPosition: subtract(camera.position, origin),
    cameraForward: cameraFrustum(camera, 1).forward,
    debugView: DEBUG_VIEWS.indexOf(view),
    debugLight: lights.findIndex(({ id }) => id === lightId),
    fogColor: fog.color,
    fogDensity: fog.density,
    fogAnisotropy: fog.anisotropy,
    fogShadowStrength: fog.shadowStrength,
    fogDistance: fog.distance,
    fogSteps: fog.steps,
    toneMapped: settings.toneMapping === 'neutral' && (view === 'lit' || view === 'contribution'),
  });
}
