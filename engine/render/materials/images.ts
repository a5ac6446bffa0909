import { type Assets, findAsset, type RgbaImage } from '../../scene/assets.ts';
import { builtinImage } from '../../scene/patterns.ts';
import { COOKIE_SIZE } from '../../shaders/lighting/incident.ts';
import { createBindGroup } from '../device/buffers.ts';
import { prune } from '../device/memo.ts';
import { compiled } from '../device/pipelines.ts';
import { copyPipeline, drawScreen } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import { isPending, type Task, watchAllocation } from '../device/tasks.ts';
import type { ImageDecoder } from '../options.ts';

export interface LoadedImage {
  texture: GPUTexture;
  view: GPUTextureView;
}

export const mipLevelsFor = (side: number): number => Math.floor(Math.log2(side)) + 1;

/** Textures with their mip levels, by image reference. Colour images are sRGB; data such as normals are not. */
export class Images {
  readonly white: LoadedImage;
  private readonly loads = new Map<string, { name: string; task: Task<LoadedImage> }>();
  private used = new Set<string>();
  private readonly services: Services;
  private readonly decode: ImageDecoder;

  constructor(services: Services, decode: ImageDecoder) {
    this.services = services;
    this.decode = decode;
    this.white = this.upload('white', { width: 1, height: 1, data: new Uint8Array(4).fill(255) }, 'rgba8unorm');
  }

  /** Starts loading the image if need be, and keeps it through the next `sweep`. Undefined until it has loaded, or if it cannot. */
  get(reference: string, assets: Assets, srgb: boolean): LoadedImage | undefined {
    const asset = findAsset(assets, reference);
    const key = `${reference} ${srgb} ${asset !== undefined}`;
    this.used.add(key);
    if (!this.loads.has(key)) {
      this.loads.set(key, {
        name: asset?.name || reference,
        task: this.services.tasks.start(this.load(reference, assets, srgb)),
      });
    }
    return this.loads.get(key)?.task.value;
  }

  /** Frees the images that nothing has asked for since the last sweep. */
  sweep(): void {
    prune(this.loads, this.used, ({ task }) => void task.done.then(() => task.value?.texture.destroy()));
    this.used = new Set();
  }

  get loading(): boolean {
    return [...this.loads.values()].some(({ task }) => isPending(task));
  }

  warnings(): string[] {
    const failed = [...this.loads.values()].filter(({ task }) => task.error !== undefined);
    return [...new Set(failed.map(({ name, task }) => `The image "${name}" is left out: ${task.error}`))];
  }

  destroy(): void {
    this.used.clear();
    this.sweep();
    this.white.texture.destroy();
  }

  private async load(reference: string, assets: Assets, srgb: boolean): Promise<LoadedImage> {
    const { device } = this.services;
    const asset = findAsset(assets, reference);
    const image = asset && asset.type !== 'mesh' ? await this.decode(asset) : builtinImage(reference, COOKIE_SIZE);
    if (!image) throw new Error('the scene has no such image.');
    const largest = device.limits.maxTextureDimension2D;
    if (Math.max(image.width, image.height) > largest)
      throw new Error(`this adapter’s textures stop at ${largest} texels a side.`);
    const format = srgb ? 'rgba8unorm-srgb' : 'rgba8unorm';
    const resample = await compiled(copyPipeline(this.services, 'resampleMain', format));
    const { value, refusal } = watchAllocation(device, () => {
      const loaded = this.upload(reference, image, format);
      this.drawMipLevels(loaded.texture, resample);
      return loaded;
    });
    if (!('data' in image)) image.close();
    if (!(await refusal)) return value;
    value.texture.destroy();
    throw new Error('the device refused the memory for it.');
  }

  private upload(label: string, image: RgbaImage | ImageBitmap, format: GPUTextureFormat): LoadedImage {
    const { device } = this.services;
    const size = [image.width, image.height];
    const texture = device.createTexture({
      label,
      size,
      format,
      mipLevelCount: mipLevelsFor(Math.max(...size)),
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    if ('data' in image)
      device.queue.writeTexture(
        { texture },
        image.data as Uint8Array<ArrayBuffer>,
        { bytesPerRow: image.width * 4 },
        size,
      );
    else device.queue.copyExternalImageToTexture({ source: image }, { texture }, size);
    return { texture, view: texture.createView() };
  }

  private drawMipLevels(texture: GPUTexture, resample: GPURenderPipeline): void {
    const { device } = this.services;
    const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    const level = (baseMipLevel: number): GPUTextureView => texture.createView({ baseMipLevel, mipLevelCount: 1 });
    const encoder = device.createCommandEncoder();
    for (let i = 1; i < texture.mipLevelCount; i++) {
      drawScreen(
        encoder,
        level(i),
        resample,
        createBindGroup(device, resample.getBindGroupLayout(0), [level(i - 1), sampler]),
      );
    }
    device.queue.submit([encoder.finish()]);
  }
}
