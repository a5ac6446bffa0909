import { sameBytes } from '../../cache/equality.ts';

const MIN_BYTES = 16_384;

/** A buffer that is replaced by a larger one when its contents outgrow it, and by a smaller one when they leave it mostly empty. */
export class GrowingBuffer {
  buffer: GPUBuffer;
  /** The buffer's own, which is slow to ask it for in every frame. */
  private size = MIN_BYTES;
  /** Whether all of it fits in one storage binding. */
  bindable = true;
  private readonly device: GPUDevice;

  constructor(device: GPUDevice, label: string, usage: GPUBufferUsageFlags) {
    this.device = device;
    this.buffer = device.createBuffer({ label, usage: usage | GPUBufferUsage.COPY_DST, size: MIN_BYTES });
  }

  /** After a change of size, bind groups that name the old buffer are stale, and only the first `keptBytes` are kept. */
  resize(bytes: number, keptBytes = 0): void {
    if (bytes <= this.size && this.size <= Math.max(MIN_BYTES, bytes * 4)) return;
    const old = this.buffer;
    const limit = this.device.limits.maxStorageBufferBindingSize;
    const roomy = Math.min(Math.ceil((bytes * 1.25) / MIN_BYTES) * MIN_BYTES, limit);
    this.bindable = bytes <= limit;
    this.size = Math.max(MIN_BYTES, roomy, bytes);
    this.buffer = this.device.createBuffer({ label: old.label, usage: old.usage, size: this.size });
    if (keptBytes > 0) {
      const encoder = this.device.createCommandEncoder();
      encoder.copyBufferToBuffer(old, 0, this.buffer, 0, keptBytes);
      this.device.queue.submit([encoder.finish()]);
    }
    old.destroy();
  }

  write(offset: number, data: ArrayBuffer, start = 0, bytes = data.byteLength - start): void {
    if (bytes > 0) this.device.queue.writeBuffer(this.buffer, offset, data, start, bytes);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}

/** A buffer with the bytes that it holds. It is a new object whenever those change. */
export interface Uploaded {
  buffer: GPUBuffer;
  bytes: ArrayBuffer;
}

/** A buffer that is written only when its bytes differ from the last ones. */
export class SyncedBuffer {
  private held: Uploaded | undefined;
  private readonly device: GPUDevice;
  private readonly descriptor: Omit<GPUBufferDescriptor, 'size'>;

  constructor(device: GPUDevice, label: string, usage: GPUBufferUsageFlags) {
    this.device = device;
    this.descriptor = { label, usage: usage | GPUBufferUsage.COPY_DST };
  }

  upload(bytes: ArrayBuffer): Uploaded {
    const { device, held } = this;
    if (held && sameBytes(held.bytes, bytes)) return held;
    const size = bytes.byteLength;
    const buffer = held?.bytes.byteLength === size ? held.buffer : device.createBuffer({ ...this.descriptor, size });
    if (buffer !== held?.buffer) held?.buffer.destroy();
    device.queue.writeBuffer(buffer, 0, bytes);
    this.held = { buffer, bytes };
    return this.held;
  }

  destroy(): void {
    this.held?.buffer.destroy();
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

/** `createBindGroup` for `cached`, which compares arguments one by one. */
export function bindGroupOf(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  ...resources: (GPUBindingResource | GPUBuffer)[]
): GPUBindGroup {
  return createBindGroup(device, layout, resources);
}
