import type { Scene } from '../../scene/schema.ts';
import { COOKIE_SIZE } from '../../shaders/lighting/incident.ts';
import { createBindGroup } from '../device/buffers.ts';
import { sameItems } from '../device/memo.ts';
import { copyPipeline, drawScreen } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import { isPending } from '../device/tasks.ts';
import { type Images, type LoadedImage, mipLevelsFor } from './images.ts';

const FORMAT = 'rgba8unorm-srgb';

/** The cookies in use, resampled into the layers of one sRGB array. */
export class Cookies {
  view: GPUTextureView;
  /** The image reference in each layer. */
  references: string[] = [];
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
    this.view = this.texture.createView({ dimension: '2d-array' });
  }

  /** Returns whether the array holds every cookie that has loaded. */
  update(scene: Scene, images: Images): boolean {
    const { device, tier } = this.services;
    if (!tier.cookies) return true;
    const pipeline = copyPipeline(this.services, 'cookieMain', FORMAT);
    const wanted = new Set(
      scene.settings.mode === 'extended'
        ? scene.lights.flatMap(({ enabled, cookie }) => (enabled && cookie ? [cookie] : []))
        : [],
    );
    const loaded = [...wanted].slice(0, device.limits.maxTextureArrayLayers).flatMap((reference) => {
      const image = images.get(reference, scene.assets, true);
      return image ? [{ reference, image }] : [];
    });
    if (!pipeline.value) return !isPending(pipeline);
    const sources = loaded.map(({ image }) => image);
    if (images.loading || sameItems(sources, this.images)) return true;

    this.images = sources;
    this.references = loaded.map(({ reference }) => reference);
    this.texture.destroy();
    this.texture = this.createArray(sources.length);
    this.view = this.texture.createView({ dimension: '2d-array' });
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
    return true;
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
