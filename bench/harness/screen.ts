import { readTexture } from '../../engine/render/device/readback.ts';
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
    const data = await readTexture(device, texture, 4);
    const swapped = texture.format.startsWith('bgra');
    for (let i = 0; i < data.length; i += 4) {
      if (swapped) [data[i], data[i + 2]] = [data[i + 2], data[i]];
      // A canvas is opaque, whatever is written to its alpha.
      data[i + 3] = 255;
    }
    return { width: texture.width, height: texture.height, data };
  }
}
