import type { AdapterTier } from '../../shadows/tiers.ts';
import { adapterTier } from '../../shadows/tiers.ts';
import type { GpuContext } from './device.ts';
import { Layouts } from './layouts.ts';
import { Pipelines } from './pipelines.ts';
import { Tasks } from './tasks.ts';

/** What every part of one renderer shares. */
export interface Services {
  device: GPUDevice;
  /** The adapter draws on the CPU. */
  software: boolean;
  tier: AdapterTier;
  layouts: Layouts;
  pipelines: Pipelines;
  tasks: Tasks;
}

export function createServices({ device, adapter, limits }: GpuContext, onTaskDone: () => void): Services {
  const tier = adapterTier(limits.maxSampledTexturesPerShaderStage);
  const tasks = new Tasks(onTaskDone);
  return {
    device,
    software: adapter.software,
    tier,
    tasks,
    layouts: new Layouts(device, tier),
    pipelines: new Pipelines(device, tasks),
  };
}
