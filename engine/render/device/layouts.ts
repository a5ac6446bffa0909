import {
  frameSlots,
  INSTANCE_SLOTS,
  materialSlots,
  SHADOW_GROUP_SLOTS,
  type Slot,
  slotLayout,
} from '../../shaders/layout/bindings.ts';
import type { AdapterTier } from '../../shadows/tiers.ts';

export const LIGHT_FORMAT = 'rgba16float';
export const DEPTH_FORMAT = 'depth32float';
export const PICTURE_FORMAT = 'rgba8unorm';
export const SURFACE_FORMAT = 'rgba32uint';

/** A bind group layout, with the slots that it was made from. */
export interface GroupLayout {
  slots: Slot[];
  layout: GPUBindGroupLayout;
}

export class Layouts {
  readonly frame: GroupLayout;
  readonly instances: GroupLayout;
  readonly shadows: GroupLayout;
  /** Group 1 for programs that have nothing there. */
  readonly empty: GPUBindGroupLayout;
  readonly emptyGroup: GPUBindGroup;
  /** An emitter's constants with its particles, for the simulation, and alone, for drawing. */
  readonly simulateParticles: GPUBindGroupLayout;
  readonly drawParticles: GPUBindGroupLayout;
  private readonly classic: GroupLayout;
  private readonly standard: GroupLayout;
  private readonly device: GPUDevice;

  constructor(device: GPUDevice, tier: AdapterTier) {
    const drawing = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const create = (slots: Slot[], visibility = drawing | GPUShaderStage.COMPUTE): GroupLayout => ({
      slots,
      layout: device.createBindGroupLayout({
        entries: slots.map((slot) => ({ binding: slot.binding, visibility, ...slotLayout(slot) })),
      }),
    });
    this.device = device;
    this.frame = create(frameSlots(tier.cookies));
    this.instances = create(INSTANCE_SLOTS);
    this.shadows = create(SHADOW_GROUP_SLOTS);
    this.empty = create([]).layout;
    this.emptyGroup = device.createBindGroup({ layout: this.empty, entries: [] });
    const { COMPUTE, VERTEX } = GPUShaderStage;
    this.drawParticles = device.createBindGroupLayout({ entries: [{ binding: 0, visibility: VERTEX, buffer: {} }] });
    this.simulateParticles = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: COMPUTE, buffer: {} },
        { binding: 1, visibility: COMPUTE, buffer: { type: 'storage' } },
      ],
    });
    this.classic = create(materialSlots(false), drawing);
    this.standard = tier.standard ? create(materialSlots(true), drawing) : this.classic;
  }

  material(standard: boolean): GroupLayout {
    return standard ? this.standard : this.classic;
  }

  /** For a program built on `lightingWgsl`, with a group 1 of its own. */
  pipeline(own: GPUBindGroupLayout): GPUPipelineLayout {
    return this.device.createPipelineLayout({
      bindGroupLayouts: [this.frame.layout, own, this.instances.layout, this.shadows.layout],
    });
  }
}
