import type { AdapterTier } from '../../shadows/tiers.ts';
import type { Layouts } from './layouts.ts';
import type { Pipelines } from './pipelines.ts';
import type { Tasks } from './tasks.ts';

/** What every part of one renderer shares. */
export interface Services {
  device: GPUDevice;
  tier: AdapterTier;
  layouts: Layouts;
  pipelines: Pipelines;
  tasks: Tasks;
}
