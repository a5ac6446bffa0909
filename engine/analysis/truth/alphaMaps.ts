import { createBindGroup } from '../../render/device/buffers.ts';
import { compiled } from '../../render/device/pipelines.ts';
import { drawScreen, screenPipeline } from '../../render/device/screenPass.ts';
import type { Services } from '../../render/device/services.ts';
import type { DrawnMaterial } from '../../render/materials/materials.ts';
import { classicLayers, type Material, type TextureUse } from '../../scene/material.ts';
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

export function alphaPipeline({ pipelines }: Services): Promise<GPURenderPipeline> {
  const describe = (): GPURenderPipelineDescriptor =>
    screenPipeline(pipelines.module('alpha', alphaWgsl), 'alphaMain', FORMAT);
  return compiled(pipelines.render('alpha', describe));
}

/** The alpha of every cut-out image, in one array: a ray may meet any material, and a shader cannot pick a texture. */
export class AlphaMaps {
  /** More images were asked for than an array has layers. Those cut nothing out. */
  overflowed = false;
  private readonly layers = new Map<string, { layer: number; view: GPUTextureView; repeats: boolean }>();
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
      const repeats = use.wrap === 'repeat';
      const key = `${repeats} ${use.image}`;
      const { layer } = this.layers.get(key) ?? { layer: this.layers.size };
      if (layer === this.device.limits.maxTextureArrayLayers) {
        this.overflowed = true;
        return [];
      }
      this.layers.set(key, { layer, view: bound.view, repeats });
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
    for (const { layer, view, repeats } of layers.values()) {
      const wrap = repeats ? 'repeat' : 'clamp-to-edge';
      const filters = { magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' } as const;
      const sampler = device.createSampler({ ...filters, addressModeU: wrap, addressModeV: wrap });
      const target = texture.createView({ dimension: '2d', baseArrayLayer: layer, arrayLayerCount: 1 });
      drawScreen(encoder, target, pipeline, createBindGroup(device, pipeline.getBindGroupLayout(0), [view, sampler]));
    }
    device.queue.submit([encoder.finish()]);
    return texture;
  }
}
