import type { Task, Tasks } from './tasks.ts';

/** Shader modules and pipelines by key. Pipelines compile in the background, never in the middle of a frame. */
export class Pipelines {
  private readonly modules = new Map<string, GPUShaderModule>();
  private readonly pipelines = new Map<string, Task<GPURenderPipeline | GPUComputePipeline>>();
  private readonly device: GPUDevice;
  private readonly tasks: Tasks;

  constructor(device: GPUDevice, tasks: Tasks) {
    this.device = device;
    this.tasks = tasks;
  }

  module(key: string, code: () => string): GPUShaderModule {
    const module = this.modules.get(key) ?? this.device.createShaderModule({ label: key, code: code() });
    this.modules.set(key, module);
    return module;
  }

  render(key: string, describe: () => GPURenderPipelineDescriptor): Task<GPURenderPipeline> {
    return this.cached(key, () => this.device.createRenderPipelineAsync({ label: key, ...describe() }));
  }

  compute(key: string, describe: () => GPUComputePipelineDescriptor): Task<GPUComputePipeline> {
    return this.cached(key, () => this.device.createComputePipelineAsync({ label: key, ...describe() }));
  }

  private cached<Pipeline extends GPURenderPipeline | GPUComputePipeline>(
    key: string,
    create: () => Promise<Pipeline>,
  ): Task<Pipeline> {
    if (!this.pipelines.has(key)) this.pipelines.set(key, this.tasks.start(create()));
    return this.pipelines.get(key) as Task<Pipeline>;
  }
}

/** Waits for a pipeline outside a frame. */
export async function compiled<Pipeline>(task: Task<Pipeline>): Promise<Pipeline> {
  await task.done;
  if (task.value === undefined) throw new Error(`The device could not build a pipeline: ${task.error}`);
  return task.value;
}
