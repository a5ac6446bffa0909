import type { Light, Settings } from '../../../scene/schema.ts';
import type { ShadowType } from './settings.ts';

export interface Filter {
  /** The kernel's width in texels: 1, 3 or 5. */
  width: number;
  depthBits: 16 | 32;
  /** VSM and PCSS store colour, and need a depth buffer beside it. */
  texelBytes: number;
  /** Those that are not modelled are drawn as PlayCanvas's default. */
  modelled: boolean;
}

const pcf = (width: number, depthBits: 16 | 32): Filter => ({
  width,
  depthBits,
  texelBytes: depthBits / 8,
  modelled: true,
});
const unmodelled = (colourBytes: number): Filter => ({ ...pcf(3, 32), texelBytes: colourBytes + 4, modelled: false });

export const FILTERS: Record<ShadowType, Filter> = {
  SHADOW_PCF1_32F: pcf(1, 32),
  SHADOW_PCF3_32F: pcf(3, 32),
  SHADOW_PCF5_32F: pcf(5, 32),
  SHADOW_PCF1_16F: pcf(1, 16),
  SHADOW_PCF3_16F: pcf(3, 16),
  SHADOW_PCF5_16F: pcf(5, 16),
  SHADOW_VSM_16F: unmodelled(8),
  SHADOW_VSM_32F: unmodelled(16),
  SHADOW_PCSS_32F: unmodelled(4),
};

/** Lights in the atlas take the scene's type, whatever their own. */
export function shadowTypeOf(settings: Settings, light: Light): ShadowType {
  return (light.type === 'directional' ? light.shadows : settings).playcanvas.shadowType;
}

export const filterOf = (settings: Settings, light: Light): Filter => FILTERS[shadowTypeOf(settings, light)];

/** How many texels from its position a lookup reads, with the bilinear footprint. */
export const filterReach = ({ width }: Filter): number => (width + 1) / 2;
