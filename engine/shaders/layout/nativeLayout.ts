import {
  frameSlots,
  INSTANCE_SLOTS,
  LEGACY_SHADOW_SLOT,
  materialSlots,
  SHADOW_EXTENSION_SLOTS,
  SHADOW_GROUP_SLOTS,
  type Slot,
} from './bindings.ts';

/** What sets one material's layout apart from another's. */
export interface LayoutFeatures {
  cookies: boolean;
  standard: boolean;
  /** It has the shadow extension. Built-in materials always do. */
  optIn: boolean;
}

/** A layout as Blitz3D divides it: the ordinary interface, in which `t8` is a register of its own, and the extension in `space5`. */
export interface NativeLayout {
  ordinary: Slot[];
  extension: Slot[];
}

export function nativeLayout({ cookies, standard, optIn }: LayoutFeatures): NativeLayout {
  const views = SHADOW_GROUP_SLOTS.slice(SHADOW_EXTENSION_SLOTS.length);
  return {
    ordinary: [...frameSlots(cookies), ...materialSlots(standard), ...INSTANCE_SLOTS, ...views, LEGACY_SHADOW_SLOT],
    extension: optIn ? SHADOW_EXTENSION_SLOTS : [],
  };
}

export function parseRegister({ register }: Slot): { letter: string; number: number; space: number } {
  const [, letter, number, space = 0] = /^(\w)(\d+)(?:, space(\d+))?$/.exec(register) ?? [];
  return { letter, number: Number(number), space: Number(space) };
}

/** Constant buffers, samplers and then the rest, each in the order of its registers. */
export function inRegisterOrder(slots: Slot[]): Slot[] {
  return slots.toSorted((a, b) => a.register.localeCompare(b.register, 'en', { numeric: true }));
}
