import type { Frustum } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { type Mat4, subtract } from '../../math/vectors.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { MAX_SHADOW_LAYERS, SHADOW_SLOTS, STRUCTS } from '../../shaders/layout/structs.ts';
import { DEBUG_VIEWS, type DebugView } from '../../shaders/mesh/debugViews.ts';
import { submittedLights } from '../../shadows/lightLists.ts';
import { createBindGroup, createUniformBuffer, GrowingBuffer } from '../device/buffers.ts';
import { Memo } from '../device/memo.ts';
import type { Services } from '../device/services.ts';
import type { Cookies } from '../materials/cookies.ts';
import { MAX_MIRRORS } from '../visibility/mirrors.ts';
import { type LightBinding, packLights } from './lightRecords.ts';

/** Where each view's constants sit in their buffer. */
export const VIEW_INDEX = {
  main: 0,
  inspection: 1,
  mirror: (index: number): number => 2 + index,
  shadow: (slot: number, layer: number): number => 2 + MAX_MIRRORS + slot * MAX_SHADOW_LAYERS + layer,
} as const;

/** The alignment that every device accepts for a dynamic offset. */
const VIEW_STRIDE = 256;

export interface ViewSetup {
  frustum: Frustum;
  /** For positions relative to the origin. */
  clipFromWorld: Mat4;
  width: number;
  height: number;
  showsMirrors?: boolean;
}

export type PassEncoder = GPURenderPassEncoder | GPUComputePassEncoder;

/** The frame and instance bind groups: constants, views, lights, cookies and samplers. */
export class FrameBindings {
  private readonly frame: GPUBuffer;
  private readonly views: GPUBuffer;
  private readonly lights: GrowingBuffer;
  private readonly samplers: GPUSampler[];
  private readonly lightsWritten = new Memo<void>();
  private readonly frameWritten = new Memo<void>();
  private readonly groups = new Memo<GPUBindGroup[]>();
  private readonly services: Services;
  private readonly cookies: Cookies;
  private readonly instances: GrowingBuffer;

  constructor(services: Services, cookies: Cookies, instances: GrowingBuffer) {
    const { device } = services;
    this.services = services;
    this.cookies = cookies;
    this.instances = instances;
    this.frame = createUniformBuffer(device, 'frame', STRUCTS.Frame.size);
    this.views = createUniformBuffer(device, 'views', VIEW_INDEX.shadow(SHADOW_SLOTS, 0) * VIEW_STRIDE);
    this.lights = new GrowingBuffer(device, 'lights', GPUBufferUsage.STORAGE);
    const linear = { magFilter: 'linear', minFilter: 'linear' } as const;
    this.samplers = [
      device.createSampler({
        ...linear,
        mipmapFilter: 'linear',
        addressModeU: 'repeat',
        addressModeV: 'repeat',
        maxAnisotropy: 4,
      }),
      device.createSampler({ ...linear, compare: 'less-equal' }),
    ];
  }

  /** `slotLights` has the id of the light whose map is in each shadow slot. */
  writeLights(scene: Scene, origin: Vec3, slotLights: (string | null)[]): void {
    const { references } = this.cookies;
    this.lightsWritten.get([scene.lights, scene.settings.exposure, origin, references, ...slotLights], () => {
      const bindingOf = ({ id, cookie }: Light): LightBinding => ({
        shadowSlot: slotLights.indexOf(id),
        cookieLayer: references.indexOf(cookie ?? ''),
      });
      const records = packLights(submittedLights(scene), bindingOf, origin, scene.settings.exposure);
      this.lights.resize(records.byteLength);
      this.lights.write(0, records);
    });
  }

  writeFrame(scene: Scene, origin: Vec3, view: DebugView, viewLightId: string | undefined): void {
    const { settings, fog, camera } = scene;
    this.frameWritten.get([settings, fog, camera, scene.lights, origin, view, viewLightId], () => {
      const lights = submittedLights(scene);
      const values = packStruct(STRUCTS.Frame, {
        origin,
        lightCount: lights.length,
        ambient: settings.ambient,
        listsPerEntity: settings.lightPolicy !== 'submitted',
        cameraPosition: subtract(camera.position, origin),
        cameraForward: cameraFrustum(camera, 1).forward,
        debugView: DEBUG_VIEWS.indexOf(view),
        debugLight: lights.findIndex(({ id }) => id === viewLightId),
        fogColor: fog.color,
        fogDensity: fog.density,
        fogAnisotropy: fog.anisotropy,
        fogShadowStrength: fog.shadowStrength,
        fogDistance: fog.distance,
        fogSteps: fog.steps,
        toneMapped: settings.toneMapping === 'neutral' && (view === 'lit' || view === 'contribution'),
      });
      this.services.device.queue.writeBuffer(this.frame, 0, values);
    });
  }

  writeView(index: number, { frustum, clipFromWorld, width, height, showsMirrors }: ViewSetup, origin: Vec3): void {
    const { forward, right, up, near, far } = frustum;
    const values = packStruct(STRUCTS.View, {
      clipFromWorld,
      eye: subtract(frustum.eye, origin),
      perspective: frustum.perspective,
      pixelSize: (2 * frustum.halfHeight) / height,
      size: [width, height],
      showsMirrors: showsMirrors ?? false,
      ...{ forward, right, up, near, far },
    });
    this.services.device.queue.writeBuffer(this.views, index * VIEW_STRIDE, values);
  }

  /** Sets groups 0, 2 and 3. */
  bind(pass: PassEncoder, viewIndex: number, shadows: GPUBindGroup): void {
    const { device, layouts, tier } = this.services;
    const [frame, instances] = this.groups.get([this.lights.buffer, this.cookies.view, this.instances.buffer], () => {
      const view = { buffer: this.views, size: STRUCTS.View.size };
      const resources = [
        this.frame,
        view,
        this.lights.buffer,
        ...this.samplers,
        ...(tier.cookies ? [this.cookies.view] : []),
      ];
      return [
        createBindGroup(device, layouts.frame.layout, resources),
        createBindGroup(device, layouts.instances.layout, [this.instances.buffer]),
      ];
    });
    pass.setBindGroup(GROUP.frame, frame, [viewIndex * VIEW_STRIDE]);
    pass.setBindGroup(GROUP.instances, instances);
    pass.setBindGroup(GROUP.shadows, shadows);
  }

  destroy(): void {
    for (const buffer of [this.frame, this.views, this.lights]) buffer.destroy();
  }
}
