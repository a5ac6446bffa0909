import type { RgbaImage } from '../../engine/scene/assets.ts';

const ignore = (): void => {};

/** As much of a canvas as the engines touch, backed by a texture that can be read. */
export class Screen {
  readonly canvas: HTMLCanvasElement;
  #backing?: { device: GPUDevice; texture: GPUTexture };

  constructor(width: number, height: number) {
    const context = {
      configure: ({
        device,
        format,
        viewFormats,
        usage = GPUTextureUsage.RENDER_ATTACHMENT,
      }: GPUCanvasConfiguration) => {
        this.#backing?.texture.destroy();
        const descriptor = { size: [width, height], format, viewFormats, usage: usage | GPUTextureUsage.COPY_SRC };
        this.#backing = { device, texture: device.createTexture(descriptor) };
      },
      getCurrentTexture: () => this.#backing?.texture,
    };
    this.canvas = {
      width,
      height,
      style: {},
      getContext: () => context,
      getBoundingClientRect: () => ({ left: 0, top: 0, width, height }),
      addEventListener: ignore,
      removeEventListener: ignore,
      setAttribute: ignore,
    } as unknown as HTMLCanvasElement;
  }

  async read(): Promise<RgbaImage> {
    if (!this.#backing) throw new Error('The engine never configured its canvas.');
    const { device, texture } = this.#backing;
    const { width, height } = texture;
    const bytesPerRow = Math.ceil(width / 64) * 256;
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);

    const rows = new Uint8Array(buffer.getMappedRange());
    const data = new Uint8Array(width * height * 4).fill(255);
    const red = texture.format.startsWith('bgra') ? 2 : 0;
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0, from = y * bytesPerRow; x < width; x++, from += 4, to += 4) {
        data[to] = rows[from + red];
        data[to + 1] = rows[from + 1];
        data[to + 2] = rows[from + 2 - red];
      }
    }
    buffer.destroy();
    return { width, height, data };
  }
}
