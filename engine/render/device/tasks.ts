/** Something that arrives later. Until then it has neither a value nor an error. */
export interface Task<Value> {
  value?: Value;
  error?: string;
  done: Promise<void>;
}

/** Work that a frame may be waiting for: pipelines, images and the device's word on allocations. */
export class Tasks {
  /** How many have ended, so that whatever was made while one ran can be made again. */
  finished = 0;
  private running = 0;
  private readonly onDone: () => void;

  constructor(onDone: () => void) {
    this.onDone = onDone;
  }

  get idle(): boolean {
    return this.running === 0;
  }

  start<Value>(work: Promise<Value>): Task<Value> {
    this.running++;
    const finish = (outcome: Partial<Task<Value>>): void => {
      Object.assign(task, outcome);
      this.running--;
      this.finished++;
      this.onDone();
    };
    const task: Task<Value> = {
      done: work.then(
        (value) => finish({ value }),
        (error: unknown) => finish({ error: error instanceof Error ? error.message : String(error) }),
      ),
    };
    return task;
  }
}

export const isPending = (task: Task<unknown>): boolean => task.value === undefined && task.error === undefined;

/** Runs `create`, and resolves to the device's complaint about it, if any. Running out of memory throws no exception. */
export function watchAllocation<Value>(
  device: GPUDevice,
  create: () => Value,
): { value: Value; refusal: Promise<GPUError | null> } {
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
  const value = create();
  // Whatever is then made from a refused texture, such as its view, fails validation too.
  const errors = Promise.all([device.popErrorScope(), device.popErrorScope()]);
  return { value, refusal: errors.then(([memory, validation]) => memory ?? validation) };
}
