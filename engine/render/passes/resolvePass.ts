import type { Rect } from '../../math/rect.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { RESOLVE, RESOLVE_TILE, resolveWgsl } from '../../shaders/post/resolve.ts';
import { createBindGroup } from '../device/buffers.ts';
import { LIGHT_FORMAT, PICTURE_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { PictureState } from '../frame/upload.ts';
import type { PassContext } from './passContext.ts';
import type { FrameTargets } from './targets.ts';

/** The compute pass that averages the main view's samples. Without fog, it finishes the picture too. */
export interface ResolveStep {
  pipeline: Task<GPUComputePipeline>;
  group: GPUBindGroup;
}

/** Undefined where the targets leave that to the render pass. */
export function resolveStep(
  { device, layouts, pipelines }: Services,
  { multisampled, samplesKept, depth, light, picture, fog }: FrameTargets,
  constants: GPUBuffer,
): ResolveStep | undefined {
  if (!multisampled || !samplesKept) return undefined;
  const format = fog ? LIGHT_FORMAT : PICTURE_FORMAT;
  const visibility = GPUShaderStage.COMPUTE;
  const layout = device.createBindGroupLayout({
    entries: [
      { binding: 0, visibility, texture: { sampleType: 'unfilterable-float', multisampled: true } },
      { binding: 1, visibility, texture: { sampleType: 'depth', multisampled: true } },
      { binding: 2, visibility, storageTexture: { format } },
      { binding: 3, visibility, buffer: {} },
    ],
  });
  const key = `resolve to ${format}`;
  return {
    group: createBindGroup(device, layout, [multisampled.view, depth.view, (fog ? light : picture).view, constants]),
    pipeline: pipelines.compute(key, () => ({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layouts.frame.layout, layout] }),
      compute: { module: pipelines.module(key, () => resolveWgsl(format, !fog)) },
    })),
  };
}

/** Where all that is drawn writes its depth, the resolve can tell the background by that, and the colours need no clearing. */
export const resolveFillsBackground = ({ resolve, draws, emitters, wireframe }: PictureState): boolean =>
  resolve !== undefined && emitters.length === 0 && !wireframe && !draws.some(({ blended }) => blended);

export function recordResolve(
  { services, timer, resolveConstants }: PassContext,
  encoder: GPUCommandEncoder,
  picture: PictureState,
  { x, y, width, height }: Rect,
): void {
  const { resolve, background, lighting } = picture;
  if (!resolve?.pipeline.value) return;
  const rect = [x, y, x + width, y + height];
  const constants = packStruct(RESOLVE, { rect, background, fillsBackground: resolveFillsBackground(picture) });
  services.device.queue.writeBuffer(resolveConstants, 0, constants);
  const pass = encoder.beginComputePass({ timestampWrites: timer.pass(picture.targets.fog ? 'Fog' : 'Tone mapping') });
  pass.setBindGroup(GROUP.frame, lighting.frameGroup, [0]);
  pass.setBindGroup(GROUP.material, resolve.group);
  pass.setPipeline(resolve.pipeline.value);
  pass.dispatchWorkgroups(Math.ceil(width / RESOLVE_TILE), Math.ceil(height / RESOLVE_TILE));
  pass.end();
}
