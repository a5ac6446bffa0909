import type { Light } from '../../../scene/schema.ts';
import type { FittedView } from '../../plan.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { activeFilter, clampsDepth, comparesHalfFloats, techniqueOf } from './generator.ts';
import { DEFAULT_BIAS } from './settings.ts';

/** The gap between half floats from 0.5 to 1. Some GPUs round down to one, and others to the nearest. */
export const HALF_FLOAT_STEP = 2 ** -11;
/** PCSS widens every penumbra by this many texels, times the light's size. */
export const PCSS_MIN_TEXELS = 10;

export const twoFigures = (value: number): number => Number(value.toPrecision(2));

type Depths = Pick<FittedView, 'near' | 'far' | 'clampedAt' | 'perspective'>;

/** How many texels from a receiver its filter gives much weight, where no blocker widens it. */
export function filterRadius(light: Light): number {
  const { blurScale, contactHardeningLightSizeUVRatio } = light.shadows.babylon;
  switch (techniqueOf(light)) {
    case 'none':
      return Math.SQRT1_2;
    case 'poisson':
      // A cube's taps are a cube's corners about a unit vector, and a face is two units wide.
      return Math.max(blurScale * (light.type === 'point' ? 1.5 : 1.25), Math.SQRT1_2);
    case 'pcf1':
      return 1.2;
    case 'pcf3':
      return 2;
    case 'pcf5':
      return 3;
    default:
      return 1.2 + PCSS_MIN_TEXELS * contactHardeningLightSizeUVRatio;
  }
}

/**
 * What a `bias` of 1 adds to the depth from 0 to 1 that is compared. PCF and PCSS add it to a clip depth that runs
 * from −1 to 1, which halves it, and a clamped cascade then adds it a second time.
 */
export function biasScale(light: Light): number {
  if (!readsDepthAttachment(light)) return 1;
  return clampsDepth(light) ? 1.5 : 0.5;
}

const readsDepthAttachment = (light: Light): boolean => ['FILTER_PCF', 'FILTER_PCSS'].includes(activeFilter(light));

/** The metres between the stored depths 0 and 1, for a map that stores linear depth or distance. */
export function depthSpan(light: Light, { near, far, clampedAt = near }: Depths): number {
  return light.type === 'point' ? far + near : far - clampedAt;
}

/** How many metres a `bias` of 1 would move a caster that is `depth` metres along the view's axis. */
export function metresPerBias(light: Light, view: Depths, depth: number): number {
  const stretch = view.perspective && readsDepthAttachment(light) ? depth ** 2 / (view.near * view.far) : 1;
  return biasScale(light) * depthSpan(light, view) * stretch;
}

/** The `bias` that covers a half float's rounding at that depth. Zero if no half floats are compared. */
export function roundingBias(light: Light, view: Depths, depth: number): number {
  if (!comparesHalfFloats(light)) return 0;
  const stored = Math.min(Math.max(depth - (view.clampedAt ?? view.near), 0) / depthSpan(light, view), 1);
  return HALF_FLOAT_STEP * 2 ** Math.min(Math.ceil(Math.log2(stored * 1.05)), 0);
}

/**
 * Biases that keep a surface out of its own shadow, where texels are `texelSize` wide at `depth`. On a flat caster
 * `normalBias` deepens the map by itself times the tangent of the light's angle, as a slope-scaled bias does, so it
 * takes the filter's radius. `bias` covers curves, where that fails, and rounding.
 */
export function suitedBiases(
  light: Light,
  view: Depths,
  depth: number,
  texelSize: number,
): { bias: number; normalBias: number } {
  const reach = filterRadius(light) * texelSize;
  const far = light.type === 'directional' ? view.far : depth;
  const bias = reach / 2 / metresPerBias(light, view, depth) + roundingBias(light, view, far);
  return { bias: twoFigures(Math.min(bias, 1)), normalBias: twoFigures(Math.min(reach, 1e6)) };
}

const SWEPT_BIASES = [0, 0.00001, 0.00002, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02];

/** `normalBias` moves the casters, and a sweep draws no maps, so it stays as it is. */
export const biasSweep: ShadowRules['biasSweep'] = ({ shadows: { babylon } }, texelSize) => {
  const pair = (depthBias: number): { normalBias: number; depthBias: number } => ({
    normalBias: babylon.normalBias,
    depthBias,
  });
  const nearby = [0.25, 0.5, 0.7, 1.5, 2, 4].map((factor) => twoFigures(babylon.bias * factor));
  return {
    current: pair(babylon.bias),
    defaults: pair(DEFAULT_BIAS),
    others: [...SWEPT_BIASES, ...nearby.filter((bias) => Math.abs(bias) <= 1)].sort((a, b) => a - b).map(pair),
    oneTexel: { normalBias: texelSize, depthBias: 1 / babylon.mapSize },
  };
};
