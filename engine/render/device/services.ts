import type { AdapterTier } from '../../shadows/tiers.ts';
import { adapterTier } from '../../shadows/tiers.ts';
import type { GpuContext } from './device.ts';
import { Layouts } from './layouts.ts';
import { PipelineStore, Pipelines } from './pipelines.ts';
import { Tasks } from './tasks.ts';

/** What every part of one renderer shares. */
export interface Services {
  device: GPUDevice;
  /** The adapter draws on the CPU. */
  software: boolean;
  /**
   * The main view's samples are stored, and a shader resolves them. A tile-based GPU would have to write them out to
   * memory for that, and a software adapter is quicker with its own resolve.
   */
  keepsSamples: boolean;
  tier: AdapterTier;
  layouts: Layouts;
  pipelines: Pipelines;
  tasks: Tasks;
}

/** As `GPUAdapterInfo.vendor` names them. */
const TILE_BASED_VENDORS = ['apple', 'arm', 'qualcomm', 'img-tec'];

/** Renderers on one context share their pipelines, so only the first waits for a compiler. */
const stores = new WeakMap<GpuContext, PipelineStore>();

export function createServices(context: GpuContext, onTaskDone: () => void): Services {
  const { device, adapter, limits } = context;
  const store = stores.get(context) ?? new PipelineStore();
  stores.set(context, store);
  const tier = adapterTier(limits.maxSampledTexturesPerShaderStage);
  const tasks = new Tasks(onTaskDone);
  return {
    device,
    software: adapter.software,
    keepsSamples: !adapter.software && !TILE_BASED_VENDORS.includes(adapter.vendor),
    tier,
    tasks,
    layouts: new Layouts(device, tier),
    pipelines: new Pipelines(device, tasks, store),
  };
}
