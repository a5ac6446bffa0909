import type { FrameReport } from '../../engine/index.ts';

/** Stands in for a light's verdict, which tells only of the plan, if the device has refused its maps. Otherwise null. */
export function explainRefusal({ sources, plan }: FrameReport, lightId: string): string | null {
  const held = sources.find((source) => source.lightId === lightId);
  if (!held || held.state === 'waiting') return null;
  if (held.state === 'refused') return 'No shadow: the device refused the memory for its maps, at every size.';
  return held.bytes < plan.sources[held.slot].bytes
    ? 'Reduced: the device refused the memory for its maps at the planned size.'
    : null;
}
