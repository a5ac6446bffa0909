import { type FrameReport, formatViewSizes } from '../../../engine/index.ts';

export const WAITING = 'Waiting for retirement';
const REFUSED = 'Refused by the device';

/** Why the device holds less for a light than the plan gives it, or null if it holds all of it. */
export function describeShortfall({ sources, plan }: FrameReport, lightId: string): string | null {
  const held = sources.find((source) => source.lightId === lightId);
  if (!held) return null;
  if (held.state === 'waiting') return WAITING;
  if (held.state === 'refused') return REFUSED;
  if (held.bytes >= plan.sources[held.slot].bytes) return null;
  return held.views.length > 0 ? `${REFUSED}: has ${formatViewSizes(held.views)}` : REFUSED;
}
