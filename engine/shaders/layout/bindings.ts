import { CLASSIC_LAYER_COUNT, STANDARD_MAPS } from '../../scene/material.ts';
import { SHADOW_SLOTS } from './structs.ts';

/** Bind groups, from the one that changes least often. The shadow extension comes last, so that it moves nothing else. */
export const GROUP = { frame: 0, material: 1, instances: 2, shadows: 3 } as const;

/** One binding. The WGSL and HLSL headers, the pipeline layouts and the Bindings panel are all made from these. */
export interface Slot {
  group: number;
  binding: number;
  /** As Blitz3D's shaders name it. */
  register: string;
  /** In WGSL. */
  name: string;
  purpose: string;
  kind: keyof typeof KINDS;
  /** For a buffer, its WGSL type. */
  type?: string;
  /** Declared, and never sampled. */
  reserved?: boolean;
}

const KINDS = {
  uniform: { space: '<uniform>', type: '', entry: { buffer: {} } },
  dynamicUniform: { space: '<uniform>', type: '', entry: { buffer: { hasDynamicOffset: true } } },
  storage: { space: '<storage, read>', type: '', entry: { buffer: { type: 'read-only-storage' } } },
  sampler: { space: '', type: 'sampler', entry: { sampler: {} } },
  comparison: { space: '', type: 'sampler_comparison', entry: { sampler: { type: 'comparison' } } },
  texture: { space: '', type: 'texture_2d<f32>', entry: { texture: {} } },
  textureArray: { space: '', type: 'texture_2d_array<f32>', entry: { texture: { viewDimension: '2d-array' } } },
  depthArray: {
    space: '',
    type: 'texture_depth_2d_array',
    entry: { texture: { viewDimension: '2d-array', sampleType: 'depth' } },
  },
} as const;

export function slotLayout(slot: Slot): Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'> {
  return KINDS[slot.kind].entry;
}

export function resourceKind(slot: Slot): 'texture' | 'sampler' | 'buffer' {
  const { texture, sampler } = slotLayout(slot);
  return texture ? 'texture' : sampler ? 'sampler' : 'buffer';
}

export const slotWgslType = ({ type, kind }: Slot): string => type ?? KINDS[kind].type;

type SlotSpec = Omit<Slot, 'group' | 'binding'>;
const numbered = (group: number, specs: SlotSpec[]): Slot[] =>
  specs.map((spec, binding) => ({ ...spec, group, binding }));
const times = (count: number, make: (i: number) => SlotSpec): SlotSpec[] =>
  Array.from({ length: count }, (_, i) => make(i));

export function frameSlots(cookies: boolean): Slot[] {
  return numbered(GROUP.frame, [
    { register: 'b0', name: 'frame', kind: 'uniform', type: 'Frame', purpose: 'Frame constants' },
    { register: 'b1', name: 'view', kind: 'dynamicUniform', type: 'View', purpose: 'View constants' },
    { register: 't23', name: 'lights', kind: 'storage', type: 'array<Light>', purpose: 'Submitted lights' },
    { register: 's0', name: 's0', kind: 'sampler', purpose: 'Texture sampler' },
    { register: 's8', name: 's8', kind: 'comparison', purpose: 'Shared comparison sampler' },
    ...times(cookies ? 1 : 0, () => ({
      register: 't9',
      name: 'cookies',
      kind: 'textureArray',
      purpose: 'Cookie array',
    })),
  ]);
}

const STANDARD_SLOTS = 13;
const MAP_PURPOSES = ['Base colour map', 'Metallic-roughness map', 'Normal map', 'Occlusion map', 'Emissive map'];

export function materialSlots(standard: boolean): Slot[] {
  return numbered(GROUP.material, [
    { register: 'b2', name: 'material', kind: 'uniform', type: 'Material', purpose: 'Material constants' },
    ...times(CLASSIC_LAYER_COUNT, (i) => ({
      register: `t${i}`,
      name: `layer${i}`,
      kind: 'texture',
      purpose: `Classic layer ${i + 1}`,
      reserved: standard,
    })),
    ...times(standard ? STANDARD_SLOTS : 0, (i) => ({
      register: `t${10 + i}`,
      name: `${STANDARD_MAPS[i] ?? `spare${i}`}Map`,
      kind: 'texture',
      purpose: MAP_PURPOSES[i] ?? 'Standard',
      reserved: i >= STANDARD_MAPS.length,
    })),
  ]);
}

export const INSTANCE_SLOTS = numbered(GROUP.instances, [
  { register: 't24', name: 'instances', kind: 'storage', type: 'array<Instance>', purpose: 'Instances' },
]);

export const shadowMapName = (slot: number): string => `t${slot}_space5`;

export const SHADOW_EXTENSION_SLOTS = numbered(GROUP.shadows, [
  ...times(SHADOW_SLOTS, (i) => ({
    register: `t${i}, space5`,
    name: shadowMapName(i),
    kind: 'depthArray',
    purpose: i === 0 ? 'Shadow source 1 (also the legacy t8)' : `Shadow source ${i + 1}`,
  })),
  { register: 'b0, space5', name: 'b0_space5', kind: 'uniform', type: 'Shadows', purpose: 'Shadow records' },
]);

/** The top source's array, under the one register that a shader without the opt-in has for it. */
export const LEGACY_SHADOW_SLOT: Slot = {
  ...SHADOW_EXTENSION_SLOTS[0],
  register: 't8',
  name: 't8',
  purpose: 'Primary shadow source',
};

/** The extension, and after it the engine's own table of every view in the plan. */
export const SHADOW_GROUP_SLOTS = numbered(GROUP.shadows, [
  ...SHADOW_EXTENSION_SLOTS,
  { register: 't25', name: 'shadowViews', kind: 'storage', type: 'array<ShadowView>', purpose: 'Shadow views' },
]);

export function bindingHeader(slots: Slot[]): string {
  const declare = (slot: Slot): string =>
    `@group(${slot.group}) @binding(${slot.binding}) var${KINDS[slot.kind].space} ${slot.name}: ${slotWgslType(slot)}; // ${slot.register}`;
  return slots.map(declare).join('\n');
}
