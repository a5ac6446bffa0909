import pLimit from 'p-limit';
import { prune } from '../../cache/prune.ts';
import {
  type Asset,
  type Assets,
  findAsset,
  type ImageSize,
  isImage,
  type RgbaImage,
  readImageHeader,
} from '../../scene/assets.ts';
import { builtinImage } from '../../scene/patterns.ts';
import { COOKIE_SIZE } from '../../shaders/lighting/incident.ts';
import { formatBytes, listNames } from '../../text/format.ts';
import { createBindGroup } from '../device/buffers.ts';
import { compiled } from '../device/pipelines.ts';
import { copyPipeline, drawScreen } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import { isPending, type Task, watchAllocation } from '../device/tasks.ts';
import { workDone } from '../device/workDone.ts';
import type { ImageDecoder } from '../options.ts';
import { affordableSide, halvedToFit, MAX_IMAGE_BYTES } from './imageSizes.ts';

export interface LoadedImage {
  texture: GPUTexture;
  view: GPUTextureView;
}

/** An image that the scene draws with. */
interface Request {
  reference: string;
  name: string;
  srgb: boolean;
  /** Undefined for a built-in pattern. */
  asset: Asset | undefined;
  /** From the image's header. */
  fullSize: ImageSize;
  load?: { size: ImageSize; task: Task<LoadedImage>; cancel: AbortController };
}

/** Decoded pixels are held until the GPU has them, so few images load at once, and large ones load one at a time. */
const queues = { small: pLimit(4), large: pLimit(1) };
const MAX_SMALL_PIXELS = 2048 ** 2;

export const mipLevelsFor = (side: number): number => Math.floor(Math.log2(side)) + 1;

/** Textures with their mip levels, by image reference. Colour images are sRGB; data such as normals are not. */
export class Images {
  readonly white: LoadedImage;
  private readonly requests = new Map<string, Request>();
  private maxSide = Infinity;
  private used = new Set<string>();
  private readonly services: Services;
  private readonly decode: ImageDecoder;

  constructor(services: Services, decode: ImageDecoder) {
    this.services = services;
    this.decode = decode;
    this.white = this.upload('white', { width: 1, height: 1, data: new Uint8Array(4).fill(255) }, 'rgba8unorm');
  }

  /** Asks for an image, which the next `update` starts to load. Undefined until it has loaded, or if it cannot. */
  get(reference: string, assets: Assets, srgb: boolean): LoadedImage | undefined {
    const found = findAsset(assets, reference);
    const asset = found && isImage(found) ? found : undefined;
    const key = `${reference} ${srgb} ${asset !== undefined}`;
    this.used.add(key);
    if (!this.requests.has(key)) {
      const fullSize = (asset && readImageHeader(asset.bytes)) ?? { width: COOKIE_SIZE, height: COOKIE_SIZE };
      this.requests.set(key, { reference, name: asset?.name || reference, srgb, asset, fullSize });
    }
    return this.requests.get(key)?.load?.task.value;
  }

  /** Frees the images that nothing has asked for since the last update, and loads the rest at sizes that fit together. */
  update(): void {
    prune(this.requests, this.used, release);
    this.used = new Set();
    const requests = [...this.requests.values()];
    const { device, tasks } = this.services;
    this.maxSide = affordableSide(
      requests.map(({ fullSize }) => fullSize),
      device.limits.maxTextureDimension2D,
    );
    for (const request of requests) {
      const { fullSize } = request;
      const size = halvedToFit(fullSize, this.maxSide);
      if (request.load && sameSize(request.load.size, size)) continue;
      release(request);
      const cancel = new AbortController();
      const queue = fullSize.width * fullSize.height > MAX_SMALL_PIXELS ? queues.large : queues.small;
      request.load = { size, cancel, task: tasks.start(queue(() => this.load(request, size, cancel.signal))) };
    }
  }

  get loading(): boolean {
    return [...this.requests.values()].some(({ load }) => !load || isPending(load.task));
  }

  warnings(): string[] {
    const warnings = new Set<string>();
    const reduced = new Set<string>();
    for (const { name, fullSize, load } of this.requests.values()) {
      const { error, value } = load?.task ?? {};
      if (error !== undefined) warnings.add(`The image "${name}" is left out: ${error}`);
      if (value && value.texture.width * value.texture.height < fullSize.width * fullSize.height)
        reduced.add(`"${name}"`);
    }
    if (reduced.size > 0) {
      const cause =
        this.maxSide < this.services.device.limits.maxTextureDimension2D
          ? `The scene’s images are past the limit of ${formatBytes(MAX_IMAGE_BYTES)} once decoded`
          : 'Some images are larger than this adapter’s textures';
      warnings.add(
        `${cause}, so smaller copies are drawn, at most ${this.maxSide} texels a side: ${listNames([...reduced], 3)}.`,
      );
    }
    return [...warnings];
  }

  destroy(): void {
    this.used.clear();
    this.update();
    this.white.texture.destroy();
  }

  private async load(
    { reference, asset, srgb, fullSize }: Request,
    size: ImageSize,
    signal: AbortSignal,
  ): Promise<LoadedImage> {
    signal.throwIfAborted();
    const { device } = this.services;
    const format = srgb ? 'rgba8unorm-srgb' : 'rgba8unorm';
    const resampling = copyPipeline(this.services, 'resampleMain', format);
    // A pattern holds up the main thread, so it is drawn in a later task, while the frame's pipelines compile.
    const image = asset
      ? await this.decode(asset, sameSize(size, fullSize) ? undefined : size)
      : await new Promise((resolve) => setTimeout(resolve)).then(() => builtinImage(reference, size.width));
    if (!image) throw new Error('the scene has no such image.');
    const largest = device.limits.maxTextureDimension2D;
    if (Math.max(image.width, image.height) > largest)
      throw new Error(`this adapter’s textures stop at ${largest} texels a side.`);
    const resample = await compiled(resampling);
    const { value, refusal } = watchAllocation(device, () => {
      const loaded = this.upload(reference, image, format);
      drawMipLevels(device, loaded.texture, resample);
      return loaded;
    });
    if (!('data' in image)) image.close();
    // The staging copy of the pixels is freed only when the upload has run.
    await workDone(device.queue, this.services.software);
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
}

export function drawMipLevels(device: GPUDevice, texture: GPUTexture, resample: GPURenderPipeline): void {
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

const sameSize = (a: ImageSize, b: ImageSize): boolean => a.width === b.width && a.height === b.height;

function release({ load }: Request): void {
  load?.cancel.abort();
  void load?.task.done.then(() => load.task.value?.texture.destroy());
}
