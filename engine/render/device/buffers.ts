const MIN_BYTES = 16_384;

/** A buffer that is replaced by a larger one when its contents outgrow it, and by a smaller one when they leave it mostly empty. */
export class GrowingBuffer {
  buffer: GPUBuffer;
  private readonly device: GPUDevice;

  constructor(device: GPUDevice, label: string, usage: GPUBufferUsageFlags) {
    this.device = device;
    this.buffer = device.createBuffer({ label, usage: usage | GPUBufferUsage.COPY_DST, size: MIN_BYTES });
  }

  /** After a change of size the contents are gone, and bind groups that name the old buffer are stale. */
  resize(bytes: number): void {
    const { label, usage, size } = this.buffer;
    if (bytes <= size && size <= Math.max(MIN_BYTES, bytes * 4)) return;
    this.buffer.destroy();
    const roomy = Math.min(
      Math.ceil((bytes * 1.25) / MIN_BYTES) * MIN_BYTES,
      this.device.limits.maxStorageBufferBindingSize,
    );
    this.buffer = this.device.createBuffer({ label, usage, size: Math.max(MIN_BYTES, roomy, bytes) });
  }

  write(offset: number, data: ArrayBuffer, start = 0, bytes = data.byteLength - start): void {
    if (bytes > 0) this.device.queue.writeBuffer(this.buffer, offset, data, start, bytes);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}

export function createUniformBuffer(device: GPUDevice, label: string, size: number): GPUBuffer {
  return device.createBuffer({ label, size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
}

/** A bind group whose bindings are numbered from zero. */
export function createBindGroup(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: (GPUBindingResource | GPUBuffer)[],
): GPUBindGroup {
  const entries = resources.map((resource, binding) => ({
    binding,
    resource: resource instanceof GPUBuffer ? { buffer: resource } : resource,
  }));
  return device.createBindGroup({ layout, entries });
}
