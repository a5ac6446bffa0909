import { createBindGroup } from '../../render/device/buffers.ts';
import { compiled } from '../../render/device/pipelines.ts';
import { drawScreen, screenPipeline } from '../../render/device/screenPass.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { DrawnMaterial } from '../../render/materials/materials.ts';
import { classicLayers, type Material, type TextureUse, textureWraps } from '../../scene/material.ts';
import { SCREEN_VERTEX_WGSL } from '../../shaders/post/screenPrograms.ts';

const SIDE = 1024;
const FORMAT = 'r8unorm';

const alphaWgsl = (): string => /* wgsl */ `
${SCREEN_VERTEX_WGSL}
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var resampler: sampler;

@fragment
fn alphaMain(in: ScreenPoint) -> @location(0) vec4f {
  return textureSample(image, resampler, in.uv).aaaa;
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
  return { addressModeU, addressModeV, magFilter, minFilter: magFilter, mipmapFilter: 'linear' };
}

/** The alpha of every cut-out image, in one array: a ray may meet any material, and a shader cannot pick a texture. */
export class AlphaMaps {
  /** More images were asked for than an array has layers. Those cut nothing out. */
  overflowed = false;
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
      this.layers.set(key, { layer, view: bound.view, sampling });
      return [{ use, layer }];
    });
  }

  draw(pipeline: GPURenderPipeline): GPUTexture {
    const { device, layers } = this;
    const texture = device.createTexture({
      label: 'alpha maps',
      size: layers.size > 0 ? [SIDE, SIDE, layers.size] : [1, 1, 1],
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
