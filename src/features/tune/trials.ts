import type { RulesPresentation, Settings } from '../../../engine/index.ts';
import { formatPercent, sameBiases, type Trial, type Tuning } from '../../../engine/index.ts';

/** The trials that the plot and the table highlight. Each ring is smaller than the last, so that all show where they coincide. */
export const HIGHLIGHTED_TRIALS = [
  { key: 'current', name: 'Before', color: 'var(--warning)', radius: 7.5 },
  { key: 'defaults', name: 'Default', color: 'var(--accent)', radius: 5 },
  { key: 'best', name: 'Best', color: 'var(--success)', radius: 2.5 },
] as const;

export function describeTrial(
  { normalBias, depthBias, acne, detachment }: Trial,
  names: RulesPresentation['biases'],
  settings: Settings,
): string {
  const biases = `${names.normalBias.label} ${names.normalBias.format(normalBias, settings)}, ${names.depthBias.label} ${names.depthBias.format(depthBias, settings)}`;
  return `${biases}: ${formatPercent(acne)} acne, ${formatPercent(detachment)} detached`;
}

export interface ApplyOffer {
  state: 'offered' | 'applied' | 'none';
  /** The trial that the best is compared with. */
  from: Trial;
}

/** Whether the best pair would improve on a light's present biases. Null if the sweep did not try those. */
export function applyOffer(
  { trials, best, current }: Tuning,
  biases: Pick<Trial, 'normalBias' | 'depthBias'>,
): ApplyOffer | null {
  const present = trials.find((trial) => sameBiases(trial, biases));
  if (!present) return null;
  const from = present === best ? current : present;
  if (best.wrong >= from.wrong) return { state: 'none', from };
  return { state: present === best ? 'applied' : 'offered', from };
}
