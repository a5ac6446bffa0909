import type { Vec3 } from '../../math/vectors.ts';
import { RADIANS, subtract } from '../../math/vectors.ts';
import { LIGHT_TYPES, type Scene, SHADOW_FILTERS } from '../../scene/schema.ts';
import { packStruct, type StructValues } from '../../shaders/layout/structLayout.ts';
import { SHADOW_SLOTS, STRUCTS } from '../../shaders/layout/structs.ts';
import { submittedLights } from '../../shadows/lightLists.ts';
import { mapBytes } from '../../shadows/plan.ts';
import { activeFilter } from '../../shadows/rules/blitz3d/filters.ts';
import { createBindGroup, createUniformBuffer } from '../device/buffers.ts';
import { Memo } from '../device/memo.ts';
import type { Services } from '../device/services.ts';
import { lightOutput } from '../frame/lightRecords.ts';
import { createDepthArray, type Source } from './shadowMaps.ts';

const NEUTRAL_SIZE = { resolution: 1, layers: 1 };
export const NEUTRAL_MAP_BYTES = mapBytes(NEUTRAL_SIZE);
const EXTENSION_VERSION = 1;

/** The shadow extension's bind group: eight depth arrays and their records, and a neutral twin that shadows nothing. */
export class ShadowBindings {
  /** The bytes last sent to `records`. */
  bytes = new ArrayBuffer(STRUCTS.Shadows.size);
  readonly records: GPUBuffer;
  readonly neutral: GPUBindGroup;
  group: GPUBindGroup;
  private readonly neutralRecords: GPUBuffer;
  private readonly neutralMap: GPUTexture;
  private readonly neutralView: GPUTextureView;
  private readonly groups = new Memo<GPUBindGroup>();
  private readonly services: Services;

  constructor(services: Services) {
    const { device } = services;
    this.services = services;
    this.records = createUniformBuffer(device, 'shadow records', STRUCTS.Shadows.size);
    this.neutralRecords = createUniformBuffer(device, 'neutral shadow records', STRUCTS.Shadows.size);
    this.neutralMap = createDepthArray(device, 'neutral map', NEUTRAL_SIZE);
    this.neutralView = this.neutralMap.createView({ dimension: '2d-array' });
    const encoder = device.createCommandEncoder();
    const view = this.neutralMap.createView();
    encoder
      .beginRenderPass({
        colorAttachments: [],
        depthStencilAttachment: { view, depthLoadOp: 'clear', depthClearValue: 1, depthStoreOp: 'store' },
      })
      .end();
    device.queue.submit([encoder.finish()]);
    this.neutral = this.createGroup([], this.neutralRecords);
    this.group = this.neutral;
  }

  write(scene: Scene, sources: Source[], origin: Vec3): void {
    const lights = submittedLights(scene);
    this.bytes = packStruct(STRUCTS.Shadows, {
      version: EXTENSION_VERSION,
      sourceCount: sources.filter(({ map }) => map).length,
      filterKind: SHADOW_FILTERS.indexOf(activeFilter(scene.settings)),
      receiverPlaneBias: scene.settings.receiverPlaneBias,
      sources: sources.map(({ light, map }): StructValues => {
        if (!map) return {};
        const { tint, strength, normalBias, depthBias, softness } = light.shadows;
        return {
          ...{ tint, strength, normalBias, depthBias },
          ...lightOutput(light, scene.settings.exposure),
          lightIndex: lights.indexOf(light),
          kind: LIGHT_TYPES.indexOf(light.type),
          layerCount: map.layers,
          resolution: map.resolution,
          inverseResolution: 1 / map.resolution,
          lightSize:
            light.type === 'directional' ? Math.tan(Math.min(softness, 45) * RADIANS) : (softness / 100) * light.range,
          layers: map.drawn.map(({ eye, right, up, forward, near, far, halfWidth, texelSize, slice, perspective }) => ({
            ...{ right, up, forward, near, far, halfWidth, texelSize },
            eye: subtract(eye, origin),
            fadeFrom: slice?.fadeFrom ?? 0,
            fadeTo: slice?.to ?? 0,
            depthScale: (perspective ? -far * near : 1) / (far - near),
            depthOffset: (perspective ? far : -near) / (far - near),
          })),
        };
      }),
    });
    this.services.device.queue.writeBuffer(this.records, 0, this.bytes);
    const arrays = sources.map(({ map }) => map?.array);
    this.group = this.groups.get(arrays, () => this.createGroup(arrays, this.records));
  }

  destroy(): void {
    for (const resource of [this.records, this.neutralRecords, this.neutralMap]) resource.destroy();
  }

  private createGroup(arrays: (GPUTextureView | undefined)[], records: GPUBuffer): GPUBindGroup {
    const maps = Array.from({ length: SHADOW_SLOTS }, (_, slot) => arrays[slot] ?? this.neutralView);
    return createBindGroup(this.services.device, this.services.layouts.shadows.layout, [...maps, records]);
  }
}
