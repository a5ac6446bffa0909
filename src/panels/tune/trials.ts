import { formatMetres, formatPercent, type Trial } from '../../../engine/index.ts';

/** The trials that the plot and the table both single out. Each ring is smaller than the last, so that all show where they coincide. */
export const LANDMARKS = [
  { key: 'current', name: 'Before', color: 'var(--warning)', radius: 7.5 },
  { key: 'defaults', name: 'Default', color: 'var(--accent)', radius: 5 },
  { key: 'best', name: 'Best', color: 'var(--success)', radius: 2.5 },
] as const;

export function describeTrial({ normalBias, depthBias, acne, detachment }: Trial): string {
  const biases = `Normal bias ${normalBias} texels, depth bias ${formatMetres(depthBias)}`;
  return `${biases}: ${formatPercent(acne)} acne, ${formatPercent(detachment)} detached`;
}
