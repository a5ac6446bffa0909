import { shallow } from 'zustand/shallow';
import type { GpuContext, PlanLimits } from '../../engine/index.ts';

/** A spare device holds only pipelines: its renderer has freed every buffer and texture. */
const MAX_SPARES = 3;

/** From the longest unused. */
let spares: GpuContext[] = [];

const forget = (context: GpuContext): void => {
  spares = spares.filter((spare) => spare !== context);
};

export function keepSpareDevice(context: GpuContext): void {
  spares.push(context);
  if (spares.length > MAX_SPARES) spares.shift()?.device.destroy();
  void context.device.lost.then(() => forget(context));
}

/** A device that is held to exactly these limits, if one was kept and is not lost. */
export function takeSpareDevice(limits: Partial<PlanLimits>): GpuContext | undefined {
  const found = spares.find((spare) => shallow<Partial<PlanLimits>>(spare.limits, limits));
  if (found) forget(found);
  return found;
}
