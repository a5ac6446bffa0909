import { sameItems } from '../../cache/equality.ts';
import type { Assets } from '../../scene/assets.ts';
import { COOKIE_SIZE } from '../../shaders/lighting/incident.ts';
import { createBindGroup } from '../device/buffers.ts';
import { copyPipeline, drawScreen } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import { isPending } from '../device/tasks.ts';
import { type Images, type LoadedImage, mipLevelsFor } from './images.ts';

const FORMAT = 'rgba8unorm-srgb';

export interface CookieArray {
  view: GPUTextureView;
  /** The image reference in each layer. */
  references: string[];
}

/** The cookies in use, resampled into the layers of one sRGB array. */
export class Cookies {
  private array: CookieArray;
  private images: LoadedImage[] = [];
  private texture: GPUTexture;
  private readonly services: Services;
  private readonly sampler: GPUSampler;

  constructor(services: Services) {
    this.services = services;
    this.sampler = services.device.createSampler({
      magFilter: 'linear',
      minFilter: 'linear',
      mipmapFilter: 'linear',
      maxAnisotropy: 8,
    });
    this.texture = this.createArray(0);
    this.array = { view: this.texture.createView({ dimension: '2d-array' }), references: [] };
  }

  /** Returns the array, or null while it cannot be drawn yet. */
  update(wanted: readonly string[], assets: Assets, images: Images): CookieArray | null {
    const { device, tier } = this.services;
    if (!tier.cookies) return this.array;
    const pipeline = copyPipeline(this.services, 'cookieMain', FORMAT);
    const loaded = wanted.slice(0, device.limits.maxTextureArrayLayers).flatMap((reference) => {
      const image = images.get(reference, assets, true);
      return image ? [{ reference, image }] : [];
    });
    if (!pipeline.value) return isPending(pipeline) ? null : this.array;
    const sources = loaded.map(({ image }) => image);
    if (images.loading) return null;
    if (sameItems(sources, this.images)) return this.array;

    this.images = sources;
    this.texture.destroy();
    this.texture = this.createArray(sources.length);
    this.array = {
      view: this.texture.createView({ dimension: '2d-array' }),
      references: loaded.map(({ reference }) => reference),
    };
    const encoder = device.createCommandEncoder();
    for (const [baseArrayLayer, image] of sources.entries()) {
      const group = createBindGroup(device, pipeline.value.getBindGroupLayout(0), [image.view, this.sampler]);
      for (let baseMipLevel = 0; baseMipLevel < this.texture.mipLevelCount; baseMipLevel++) {
        const level = this.texture.createView({
          dimension: '2d',
          baseArrayLayer,
          arrayLayerCount: 1,
          baseMipLevel,
          mipLevelCount: 1,
        });
        drawScreen(encoder, level, pipeline.value, group);
      }
    }
    device.queue.submit([encoder.finish()]);
    return this.array;
  }

  destroy(): void {
    this.texture.destroy();
  }

  private createArray(layers: number): GPUTexture {
    const size = layers > 0 ? [COOKIE_SIZE, COOKIE_SIZE, layers] : [1, 1, 1];
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
    return this.services.device.createTexture({
      label: 'cookies',
      size,
      format: FORMAT,
      mipLevelCount: mipLevelsFor(size[0]),
      usage,
    });
  }
}
