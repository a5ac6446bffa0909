import { createBindGroup } from '../../render/device/buffers.ts';
import { compiled } from '../../render/device/pipelines.ts';
import { drawScreen, screenPipeline } from '../../render/device/screenPass.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { DrawnMaterial } from '../../render/materials/materials.ts';
import { classicLayers, type Material, type TextureUse, textureWraps } from '../../scene/material.ts';
import { SCREEN_VERTEX_WGSL } from '../../shaders/post/screenPrograms.ts';

/** Smaller images are magnified to this, so that any size divides a layer about evenly. */
const MIN_SIDE = 1024;
const MAX_BYTES = 256 * 2 ** 20;
const FORMAT = 'r8unorm';

const alphaWgsl = (): string => /* wgsl */ `
${SCREEN_VERTEX_WGSL}
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var resampler: sampler;

@fragment
fn alphaMain(in: ScreenPoint) -> @location(0) vec4f {
  return textureSampleLevel(image, resampler, in.uv, 0.0).aaaa;
}
`;

export function alphaPipeline({ pipelines }: DrawnFrame['gpu']): Promise<GPURenderPipeline> {
  const describe = (): GPURenderPipelineDescriptor =>
    screenPipeline(pipelines.module('alpha', alphaWgsl), 'alphaMain', FORMAT);
  return compiled(pipelines.render('alpha', describe));
}

/** A ray has no width, so it reads a texture as if magnified. The ray shader does the mirroring. */
function resampling(use: TextureUse): GPUSamplerDescriptor {
  const [addressModeU, addressModeV] = textureWraps(use).map((wrap) => (wrap === 'repeat' ? wrap : 'clamp-to-edge'));
  const { magFilter = 'linear' } = use;
  return { addressModeU, addressModeV, magFilter, minFilter: magFilter };
}

/** The alpha of every cut-out image at full size, in one array: a ray may meet any material, and a shader cannot pick a texture. */
export class AlphaMaps {
  /** More images were asked for than an array has layers. Those cut nothing out. */
  overflowed = false;
  /** Together they were too large, so the layers are smaller than the largest of them. */
  reduced = false;
  private size = [MIN_SIDE, MIN_SIDE];
  private readonly layers = new Map<string, { layer: number; view: GPUTextureView; sampling: GPUSamplerDescriptor }>();
  private readonly device: GPUDevice;

  constructor(device: GPUDevice) {
    this.device = device;
  }

  /** The textures that multiply a material's alpha, and the layer that each will have. */
  add(material: Material, drawn: DrawnMaterial): { use: TextureUse; layer: number }[] {
    const uses: [string, TextureUse | null][] =
      drawn.type === 'standard'
        ? [['baseColorMap', material.maps.baseColor]]
        : classicLayers(material).map((layer, i) => [`layer${i}`, layer.blend === 'multiply' ? layer : null]);
    return uses.flatMap(([slot, use]) => {
      const bound = drawn.textures.get(slot);
      if (!use || bound?.content !== use.image) return [];
      const sampling = resampling(use);
      const key = `${Object.values(sampling)} ${use.image}`;
      const { layer } = this.layers.get(key) ?? { layer: this.layers.size };
      if (layer === this.device.limits.maxTextureArrayLayers) {
        this.overflowed = true;
        return [];
      }
      this.size = [Math.max(this.size[0], bound.size?.width ?? 0), Math.max(this.size[1], bound.size?.height ?? 0)];
      this.layers.set(key, { layer, view: bound.view, sampling });
      return [{ use, layer }];
    });
  }

  draw(pipeline: GPURenderPipeline): GPUTexture {
    const { device, layers } = this;
    while (this.size[0] * this.size[1] * layers.size > MAX_BYTES) {
      this.size = this.size.map((side) => Math.ceil(side / 2));
      this.reduced = true;
    }
    const texture = device.createTexture({
      label: 'alpha maps',
      size: layers.size > 0 ? [...this.size, layers.size] : [1, 1, 1],
      format: FORMAT,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    });
    const encoder = device.createCommandEncoder();
    for (const { layer, view, sampling } of layers.values()) {
      const sampler = device.createSampler(sampling);
      const target = texture.createView({ dimension: '2d', baseArrayLayer: layer, arrayLayerCount: 1 });
      drawScreen(encoder, target, pipeline, createBindGroup(device, pipeline.getBindGroupLayout(0), [view, sampler]));
    }
    device.queue.submit([encoder.finish()]);
    return texture;
  }
}
