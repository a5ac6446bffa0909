import type { Settings } from '../../../scene/schema.ts';
import type { Quality } from './settings.ts';

export type ShadowFilter = Exclude<Settings['filter'], 'auto'>;

/** PCSS spreads 16 taps over its radius; past this many texels the gaps between them show. */
export const PCSS_MAX_RADIUS = 16;

/** How far from the receiver, in texels along each axis, a filter can read. */
export const FILTER_REACH: Record<ShadowFilter, number> = {
  hard: 0.5,
  '2x2': 1,
  '3x3': 2,
  '5x5': 3,
  pcss: PCSS_MAX_RADIUS + 1,
};

const QUALITY_FILTERS: Record<Quality, ShadowFilter> = {
  off: '2x2',
  low: '2x2',
  medium: '3x3',
  high: '5x5',
  ultra: '5x5',
};

export function activeFilter({ filter, quality }: Settings): ShadowFilter {
  return filter === 'auto' ? QUALITY_FILTERS[quality] : filter;
}
