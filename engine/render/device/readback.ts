type Copy = (encoder: GPUCommandEncoder, staging: GPUBuffer) => void;

/** Keeps its staging buffers from one read to the next, because a driver is slow to allocate memory that can be mapped. */
export class StagingPool {
  private readonly device: GPUDevice;
  private readonly free: GPUBuffer[] = [];
  private destroyed = false;

  constructor(device: GPUDevice) {
    this.device = device;
  }

  /** Submits what `copy` records before it returns. `take` is given the mapped bytes, and must not keep them. */
  async read<Result>(size: number, copy: Copy, take: (bytes: ArrayBuffer) => Result): Promise<Result> {
    const staging = this.acquire(size);
    try {
      const encoder = this.device.createCommandEncoder();
      copy(encoder, staging);
      this.device.queue.submit([encoder.finish()]);
      await staging.mapAsync(GPUMapMode.READ, 0, size);
      return take(staging.getMappedRange(0, size));
    } finally {
      if (this.destroyed) staging.destroy();
      else {
        staging.unmap();
        this.free.push(staging);
      }
    }
  }

  /** A read that is under way still finishes. */
  destroy(): void {
    this.destroyed = true;
    for (const buffer of this.free.splice(0)) buffer.destroy();
  }

  private acquire(size: number): GPUBuffer {
    const held = this.free.pop();
    if (held && held.size >= size) return held;
    held?.destroy();
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ label: 'readback', size, usage });
  }
}

function readStaged(device: GPUDevice, size: number, copy: Copy): Promise<ArrayBuffer> {
  const pool = new StagingPool(device);
  const bytes = pool.read(size, copy, (mapped) => mapped.slice(0));
  pool.destroy();
  return bytes;
}

/** The copy is submitted before this returns, so the buffer may be destroyed or rewritten at once. Rejects if the device is lost. */
export function readBuffer(device: GPUDevice, buffer: GPUBuffer, size = buffer.size): Promise<ArrayBuffer> {
  return readStaged(device, size, (encoder, staging) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, size));
}

/** As `readBuffer`, for a colour texture. Rows come back with no padding. */
export async function readTexture(
  device: GPUDevice,
  texture: GPUTexture,
  bytesPerTexel: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const { width, height } = texture;
  const rowBytes = width * bytesPerTexel;
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const padded = await readStaged(device, bytesPerRow * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
  );
  if (bytesPerRow === rowBytes) return new Uint8Array(padded);
  const bytes = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++) bytes.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
  return bytes;
}
