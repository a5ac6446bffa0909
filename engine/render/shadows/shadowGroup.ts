import type { Vec3 } from '../../math/vectors.ts';
import { subtract } from '../../math/vectors.ts';
import { packStruct, writeStruct } from '../../shaders/layout/structLayout.ts';
import { MAX_SOURCE_VIEWS, SHADOW_SLOTS, STRUCTS } from '../../shaders/layout/structs.ts';
import type { ShadowScene } from '../../shadows/plan.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { createBindGroup } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Source } from './shadowMaps.ts';
import { createDepthArray } from './shadowMaps.ts';

export const NEUTRAL_MAP_BYTES = 4;
/** Enough zeros for any rules' records, and for the table of views. */
const NEUTRAL_RECORD_BYTES = 16_384;

/** The stand-ins that shadow nothing: a map of depth 1.0, and a bind group of it with zeroed records. */
export class NeutralShadows {
  readonly map: GPUTextureView;
  readonly group: GPUBindGroup;
  private readonly texture: GPUTexture;
  private readonly zeros: GPUBuffer;

  constructor({ device, layouts }: Services) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE;
    this.zeros = device.createBuffer({ label: 'neutral shadow records', size: NEUTRAL_RECORD_BYTES, usage });
    this.texture = createDepthArray(device, 'neutral map', [1, 1, 1]);
    this.map = this.texture.createView({ dimension: '2d-array' });
    const encoder = device.createCommandEncoder();
    const view = this.texture.createView();
    encoder
      .beginRenderPass({
        colorAttachments: [],
        depthStencilAttachment: { view, depthLoadOp: 'clear', depthClearValue: 1, depthStoreOp: 'store' },
      })
      .end();
    device.queue.submit([encoder.finish()]);
    this.group = createBindGroup(device, layouts.shadows.layout, [...this.slots([]), this.zeros, this.zeros]);
  }

  /** The depth array in each slot. */
  slots(sources: Source[]): GPUTextureView[] {
    const slots = new Array<GPUTextureView>(SHADOW_SLOTS).fill(this.map);
    for (const { slot, map } of sources) if (map) slots[slot] = map.array;
    return slots;
  }

  destroy(): void {
    this.zeros.destroy();
    this.texture.destroy();
  }
}

/** The rules' own constants. */
export function packShadowRecords(scene: ShadowScene, sources: Source[], origin: Vec3): ArrayBuffer {
  const { layout, values } = rulesOf(scene).records;
  return packStruct(layout, values(scene, sources, origin));
}

/** The table of `ShadowView` records, `MAX_SOURCE_VIEWS` for each source. */
export function packShadowViews(scene: ShadowScene, sources: Source[], origin: Vec3): ArrayBuffer {
  const { ShadowView: layout } = STRUCTS;
  const out = new DataView(new ArrayBuffer(Math.max(sources.length, 1) * MAX_SOURCE_VIEWS * layout.size));
  for (const { light, index, slot, views } of sources) {
    const { tint, strength } = light.shadows;
    views.forEach((view, viewIndex) => {
      const parameters = rulesOf(scene).viewParameters?.(scene, light, view) ?? [];
      const { right, up, forward, near, far, perspective, texelSize, layer, viewport, slice } = view;
      writeStruct(out, (index * MAX_SOURCE_VIEWS + viewIndex) * layout.size, layout, {
        ...{ right, up, forward, near, far, perspective, texelSize, slot, layer, tint, strength, parameters },
        eye: subtract(view.eye, origin),
        centre: view.centre ?? [0, 0],
        halfSize: [view.halfWidth, view.halfHeight],
        corner: [viewport.x, viewport.y],
        size: [viewport.width, viewport.height],
        fadeFrom: slice?.fadeFrom ?? 0,
        fadeTo: slice?.to ?? 0,
        viewCount: views.length,
      });
    });
  }
  return out.buffer;
}
