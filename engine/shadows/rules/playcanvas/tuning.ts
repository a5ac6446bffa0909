import type { Light, Settings } from '../../../scene/schema.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { filterOf, filterReach } from './filters.ts';
import { DEFAULT_SHADOW_BIAS, type PlayCanvasShadow } from './settings.ts';

export type PlayCanvasBiases = Pick<PlayCanvasShadow, 'shadowBias' | 'normalOffsetBias'>;

/** To two figures, within the 0 to 1 that PlayCanvas allows. */
export const asBias = (value: number): number => Math.min(Number(value.toPrecision(2)), 1);

/**
 * Biases that are just enough for the filter, where a texel is `texelSize` wide at `distance` from the light.
 *
 * A slope factor of one for each texel of the filter's reach covers taps along an axis, and a normal offset of half
 * that reach covers the diagonal ones. An omni light has no slope term. At an incidence i, a tap a metres aside is
 * a·tan i nearer the light, and an offset of 2a(1 − cos i) wins back all of that but 0.27a, which is left for shadowBias.
 */
export function suitedBiases(settings: Settings, light: Light, texelSize: number, distance: number): PlayCanvasBiases {
  const reach = filterReach(filterOf(settings, light));
  if (light.type === 'directional')
    return { shadowBias: reach / 10, normalOffsetBias: asBias((reach * texelSize) / 2) };
  // The rounding of a slot's viewport moves the lookup by about another texel.
  const aside = (reach + 1) * texelSize;
  if (light.type === 'spot') return { shadowBias: reach / 10, normalOffsetBias: asBias(aside / 2) };
  return {
    shadowBias: asBias(Math.max((100 * 0.27 * aside) / light.range, DEFAULT_SHADOW_BIAS)),
    normalOffsetBias: asBias((2 * aside) / distance),
  };
}

const SHADOW_BIASES = [DEFAULT_SHADOW_BIAS, 0.1, 0.2, 0.3, 0.5];
const OFFSET_TEXELS = [0, 0.5, 1, 2, 3];
/** An omni light's offset is an angle. A texel of a 400² face spans about this much. */
const OMNI_TEXEL = 0.005;
const OMNI_OFFSETS = [0, 0.005, 0.01, 0.02, 0.04, 0.08];

export const biasSweep: ShadowRules['biasSweep'] = ({ type, range, shadows: { playcanvas } }, texelSize) => {
  const isOmni = type === 'point';
  const offsets = isOmni ? OMNI_OFFSETS : OFFSET_TEXELS.map((texels) => asBias(texels * texelSize));
  return {
    current: { normalBias: playcanvas.normalOffsetBias, depthBias: playcanvas.shadowBias },
    defaults: { normalBias: 0, depthBias: DEFAULT_SHADOW_BIAS },
    // Each new shadowBias redraws the maps, so it changes least often.
    others: SHADOW_BIASES.flatMap((depthBias) => offsets.map((normalBias) => ({ normalBias, depthBias }))),
    oneTexel: isOmni
      ? { normalBias: OMNI_TEXEL, depthBias: (100 * texelSize) / range }
      : { normalBias: texelSize, depthBias: 0.1 },
  };
};
