import { createBindGroup, createUniformBuffer } from '../../render/device/buffers.ts';
import { compiled } from '../../render/device/pipelines.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import { InputError } from '../../scene/inputError.ts';
import type { Light } from '../../scene/schema.ts';
import { packStruct, type StructValues } from '../../shaders/layout/structLayout.ts';
import type { ShadowView } from '../../shadows/plan.ts';
import { MEASURE_WGSL, PARAMETERS, WORKGROUP_SIZE } from './shaders.ts';

/** One cascade or face of a source, counted from 0. */
export interface MapLayerId {
  lightId: string;
  layer: number;
}

/** A layer as a frame left it. */
export interface HeldLayer {
  drawn: DrawnFrame;
  light: Light;
  map: GPUTextureView;
  view: ShadowView;
}

export function findLayer(drawn: DrawnFrame, { lightId, layer }: MapLayerId): HeldLayer {
  const { light, map, views } = drawn.sources.find((source) => source.light.id === lightId) ?? {};
  const view = views?.[layer];
  if (!light || !map || !view) throw new InputError(`The light "${lightId}" has no shadow map with a layer ${layer}.`);
  return { drawn, light, map, view };
}

export function measurePipeline(
  { pipelines }: DrawnFrame['gpu'],
  entryPoint: 'findRange' | 'fillBins' | 'copyDepths',
): Promise<GPUComputePipeline> {
  const module = pipelines.module('map measures', () => MEASURE_WGSL);
  return compiled(pipelines.compute(`map ${entryPoint}`, () => ({ layout: 'auto', compute: { module, entryPoint } })));
}

/** Passes over one layer, with the buffer of words that they share. Submit it before the next `await`. */
export class LayerWork {
  readonly encoder: GPUCommandEncoder;
  readonly words: GPUBuffer;
  private readonly device: GPUDevice;
  private readonly layer: HeldLayer;
  private readonly uniforms: GPUBuffer[] = [];

  constructor(layer: HeldLayer, bytes: number, encoder?: GPUCommandEncoder) {
    layer.drawn.signal.throwIfAborted();
    this.layer = layer;
    this.device = layer.drawn.gpu.device;
    this.encoder = encoder ?? this.device.createCommandEncoder();
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    this.words = this.device.createBuffer({ label: 'map words', size: bytes, usage });
  }

  bindGroup(pipeline: GPUPipelineBase, parameters: StructValues): GPUBindGroup {
    const { map, view } = this.layer;
    const { layer, near, far, perspective, texelSize } = view;
    const { x, y, width, height } = view.viewport;
    const uniform = createUniformBuffer(this.device, 'map parameters', PARAMETERS.size);
    const values = { viewport: [x, y, width, height], layer, near, far, perspective, texelSize, ...parameters };
    this.device.queue.writeBuffer(uniform, 0, packStruct(PARAMETERS, values));
    this.uniforms.push(uniform);
    return createBindGroup(this.device, pipeline.getBindGroupLayout(0), [uniform, map, this.words]);
  }

  /** Runs over `size` samples, `stride` texels apart. */
  compute(pipeline: GPUComputePipeline, size: [number, number], corner = [0, 0], stride = 1): void {
    const pass = this.encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.bindGroup(pipeline, { size, corner, stride }));
    pass.dispatchWorkgroups(Math.ceil(size[0] / WORKGROUP_SIZE));
    pass.end();
  }

  /** Submits, lets `read` start a copy of the words, and frees the buffers. */
  submit<Result>(read: (device: GPUDevice, words: GPUBuffer) => Result): Result {
    this.device.queue.submit([this.encoder.finish()]);
    const result = read(this.device, this.words);
    this.free();
    return result;
  }

  free(): void {
    for (const buffer of [...this.uniforms, this.words]) buffer.destroy();
  }
}
