/** A frame's commands, which can be sent in parts so that the GPU draws one while the next is recorded. */
export class Commands {
  private open: GPUCommandEncoder | undefined;
  private readonly device: GPUDevice;

  constructor(device: GPUDevice) {
    this.device = device;
  }

  get encoder(): GPUCommandEncoder {
    this.open ??= this.device.createCommandEncoder();
    return this.open;
  }

  /** Submits what has been recorded since the last call. */
  submit(): void {
    if (this.open) this.device.queue.submit([this.open.finish()]);
    this.open = undefined;
  }
}
