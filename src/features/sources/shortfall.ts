import { type FrameReport, formatViewSizes } from '../../../engine/index.ts';
import { ABSENCES } from '../../session/sources.ts';

/** Why the device holds less for a light than the plan gives it, or null if it holds all of it. */
export function describeShortfall({ sources, plan }: FrameReport, lightId: string): string | null {
  const held = sources.find((source) => source.lightId === lightId);
  if (!held) return null;
  if (held.state === 'waiting' || held.state === 'refused') return ABSENCES[held.state];
  if (held.bytes >= plan.sources[held.slot].bytes) return null;
  return held.views.length > 0 ? `${ABSENCES.refused}: has ${formatViewSizes(held.views)}` : ABSENCES.refused;
}
