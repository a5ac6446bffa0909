async function readStaged(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const staging = device.createBuffer({
    label: 'readback',
    size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  try {
    const encoder = device.createCommandEncoder();
    copy(encoder, staging);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(GPUMapMode.READ);
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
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
  const bytes = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++) bytes.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
  return bytes;
}
