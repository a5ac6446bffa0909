import { prune } from '../../cache/prune.ts';
import type { TextureUse } from '../../scene/material.ts';
import { COVERAGE_MAP_WGSL } from '../../shaders/mesh/cutOuts.ts';
import { formatBytes } from '../../text/format.ts';
import { createBindGroup, createUniformBuffer } from '../device/buffers.ts';
import { copyPipeline, drawScreen, screenPipeline } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import { isPending } from '../device/tasks.ts';
import { MAX_IMAGE_BYTES, textureBytes } from './imageSizes.ts';
import { drawMipLevels, type LoadedImage } from './images.ts';

const FORMAT = 'r8unorm';
/** Enough for one map of every image, at one byte a texel. Only an image with several cut-offs can pass it. */
const MAX_COVERAGE_BYTES = MAX_IMAGE_BYTES / 4;

/** For each cut-out image and cut-off, a texture whose every mip level holds the share that passes the alpha test. */
export class CoverageMaps {
  private readonly maps = new Map<string, LoadedImage & { image: LoadedImage }>();
  private used = new Set<string>();
  private usedBytes = 0;
  private overLimit = false;
  private waiting = false;
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  /** Undefined until it can be drawn, and past the limit on their bytes. */
  get(image: LoadedImage, { image: reference, magFilter }: TextureUse, cutoff: number): LoadedImage | undefined {
    const key = `${reference} ${magFilter} ${cutoff}`;
    const bytes = this.used.has(key) ? 0 : textureBytes(image.texture) / 4;
    if (this.usedBytes + bytes > MAX_COVERAGE_BYTES) {
      this.overLimit = true;
      return undefined;
    }
    this.usedBytes += bytes;
    this.used.add(key);
    const known = this.maps.get(key);
    if (known?.image === image) return known;

    const { device, pipelines } = this.services;
    const threshold = pipelines.render('coverage map', () =>
      screenPipeline(
        pipelines.module('coverage map', () => COVERAGE_MAP_WGSL),
        'thresholdMain',
        FORMAT,
      ),
    );
    const resample = copyPipeline(this.services, 'resampleMain', FORMAT);
    this.waiting ||= isPending(threshold) || isPending(resample);
    if (!threshold.value || !resample.value) return undefined;

    const { width, height, mipLevelCount } = image.texture;
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
    const texture = device.createTexture({ label: key, size: [width, height], format: FORMAT, mipLevelCount, usage });
    const constants = createUniformBuffer(device, 'cut-off', 4);
    device.queue.writeBuffer(constants, 0, Float32Array.of(cutoff));
    const sampler = device.createSampler({ magFilter, minFilter: magFilter });
    const group = createBindGroup(device, threshold.value.getBindGroupLayout(0), [image.view, sampler, constants]);
    const encoder = device.createCommandEncoder();
    drawScreen(encoder, texture.createView({ mipLevelCount: 1 }), threshold.value, group);
    device.queue.submit([encoder.finish()]);
    constants.destroy();
    drawMipLevels(device, texture, resample.value);

    known?.texture.destroy();
    const map = { image, texture, view: texture.createView() };
    this.maps.set(key, map);
    return map;
  }

  /** Frees the maps that nothing has asked for since the last update. `ready` is whether all the others could be drawn. */
  update(): { ready: boolean; warnings: string[] } {
    const ready = !this.waiting;
    const warning = `Some cut-outs may dissolve at a distance: their coverage maps are past the limit of ${formatBytes(MAX_COVERAGE_BYTES)}.`;
    const warnings = this.overLimit ? [warning] : [];
    prune(this.maps, this.used, ({ texture }) => texture.destroy());
    this.used = new Set();
    this.usedBytes = 0;
    this.overLimit = false;
    this.waiting = false;
    return { ready, warnings };
  }

  destroy(): void {
    this.used.clear();
    this.update();
  }
}
