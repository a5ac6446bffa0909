import { signal } from '@preact/signals-core';

/** Something that arrives later. Until then it has neither a value nor an error. A `cached` function that reads either runs again when it arrives. */
export class Task<Value> {
  readonly done: Promise<void>;
  private readonly outcome = signal<{ value?: Value; error?: string }>({});

  constructor(work: Promise<Value>, onDone: () => void) {
    const finish = (outcome: typeof this.outcome.value): void => {
      this.outcome.value = outcome;
      onDone();
    };
    this.done = work.then(
      (value) => finish({ value }),
      (error: unknown) => finish({ error: error instanceof Error ? error.message : String(error) }),
    );
  }

  get value(): Value | undefined {
    return this.outcome.value.value;
  }

  get error(): string | undefined {
    return this.outcome.value.error;
  }
}

/** Work that a frame may be waiting for: pipelines, images and the device's answer on allocations. */
export class Tasks {
  private readonly running = { needed: 0, optional: 0 };
  private starting: keyof Tasks['running'] = 'needed';
  private readonly onDone: () => void;

  constructor(onDone: () => void) {
    this.onDone = onDone;
  }

  get idle(): boolean {
    return this.running.needed + this.running.optional === 0;
  }

  /** The picture needs nothing that is still running. */
  get complete(): boolean {
    return this.running.needed === 0;
  }

  /** Runs `begin`, whose tasks the picture does not need: they make drawing quicker, or serve a tool. */
  optional<Value>(begin: () => Value): Value {
    this.starting = 'optional';
    try {
      return begin();
    } finally {
      this.starting = 'needed';
    }
  }

  start<Value>(work: Promise<Value>): Task<Value> {
    const kind = this.starting;
    this.running[kind]++;
    return new Task(work, () => {
      this.running[kind]--;
      this.onDone();
    });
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
