import { RecentCache } from '../../cache/recent.ts';
import type { Task, Tasks } from './tasks.ts';

type Pipeline = GPURenderPipeline | GPUComputePipeline;

/** How many are kept that nothing draws with. Under some rules, each value of a bias is a pipeline of its own. */
export const KEPT_PIPELINES = 256;
const KEPT_MODULES = 64;

/** Shader modules and pipelines by key. It belongs to no renderer, so several on one device can share it. */
export class PipelineStore {
  readonly modules = new RecentCache<GPUShaderModule>(KEPT_MODULES);
  readonly builds = new RecentCache<Promise<Pipeline>>(KEPT_PIPELINES);
}

/** One renderer's way to a store. Pipelines compile in the background, never in the middle of a frame. */
export class Pipelines {
  private readonly taskOf = new WeakMap<Promise<Pipeline>, Task<Pipeline>>();
  /** While a draw holds a task, this holds its build, so the store still finds it. */
  private readonly buildOf = new WeakMap<Task<Pipeline>, Promise<Pipeline>>();
  /** The store forgets a failure, so that the next renderer tries again. This one does not, or it would never settle. */
  private readonly failed = new Map<string, Task<Pipeline>>();
  private readonly device: GPUDevice;
  private readonly tasks: Tasks;
  private readonly store: PipelineStore;

  constructor(device: GPUDevice, tasks: Tasks, store = new PipelineStore()) {
    this.device = device;
    this.tasks = tasks;
    this.store = store;
  }

  module(key: string, code: () => string): GPUShaderModule {
    return this.store.modules.get(key, () => this.device.createShaderModule({ label: key, code: code() }));
  }

  render(key: string, describe: () => GPURenderPipelineDescriptor): Task<GPURenderPipeline> {
    const create = (): Promise<Pipeline> => this.device.createRenderPipelineAsync({ label: key, ...describe() });
    return this.task(key, create) as Task<GPURenderPipeline>;
  }

  compute(key: string, describe: () => GPUComputePipelineDescriptor): Task<GPUComputePipeline> {
    const create = (): Promise<Pipeline> => this.device.createComputePipelineAsync({ label: key, ...describe() });
    return this.task(key, create) as Task<GPUComputePipeline>;
  }

  private task(key: string, create: () => Promise<Pipeline>): Task<Pipeline> {
    const failure = this.failed.get(key);
    if (failure) return failure;
    const build = this.store.builds.get(key, create);
    return this.taskOf.get(build) ?? this.watch(key, build);
  }

  private watch(key: string, build: Promise<Pipeline>): Task<Pipeline> {
    build.catch(() => {
      this.store.builds.delete(key);
      this.failed.set(key, task);
    });
    const task = this.tasks.start(build);
    this.taskOf.set(build, task);
    this.buildOf.set(task, build);
    return task;
  }
}

/** Waits for a pipeline outside a frame. */
export async function compiled<Built>(task: Task<Built>): Promise<Built> {
  await task.done;
  if (task.value === undefined) throw new Error(`The device could not build a pipeline: ${task.error}`);
  return task.value;
}
