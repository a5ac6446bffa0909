import { coarseRect, type Rect } from '../../math/rect.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import { finishWgsl } from '../../shaders/post/finish.ts';
import { FOG_SCALE } from '../../shaders/post/fog.ts';
import { createBindGroup } from '../device/buffers.ts';
import { LIGHT_FORMAT, PICTURE_FORMAT } from '../device/layouts.ts';
import { screenPipeline } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { PassTimer } from '../device/timer.ts';
import { bindLighting } from '../frame/lighting.ts';
import type { PictureState } from '../frame/upload.ts';
import { VIEW_INDEX } from '../frame/viewBuffer.ts';
import type { FrameTargets, Target } from './targets.ts';

/** One of the screen passes that lead from the scene's linear light to the picture. */
export interface FinishStep {
  name: string;
  pipeline: Task<GPURenderPipeline>;
  group: GPUBindGroup;
  output: Target;
}

/** Fog's march and blur if there is fog, then tone mapping, unless the resolve does that. */
export function finishSteps(
  services: Services,
  lighting: LightingFeatures,
  targets: FrameTargets,
  white: Target,
  fogDamage: GPUBuffer,
): FinishStep[] {
  if (targets.samplesKept && !targets.fog) return [];
  const { device, layouts, pipelines } = services;
  const multisampled = targets.multisampled !== undefined;
  const visibility = GPUShaderStage.FRAGMENT;
  const layout = device.createBindGroupLayout({
    entries: [
      { binding: 0, visibility, texture: {} },
      { binding: 1, visibility, texture: { sampleType: 'depth', multisampled } },
      { binding: 2, visibility, texture: {} },
      { binding: 3, visibility, buffer: {} },
    ],
  });
  const key = `finish (${lighting.shadows.key})${multisampled ? ', multisampled' : ''}`;
  const step = (name: string, entryPoint: string, fogLight: Target, output: Target): FinishStep => ({
    name,
    output,
    group: createBindGroup(device, layout, [targets.light.view, targets.depth.view, fogLight.view, fogDamage]),
    pipeline: pipelines.render(`${key}, ${entryPoint}`, () => {
      const module = pipelines.module(key, () => finishWgsl(lighting, multisampled));
      return screenPipeline(
        module,
        entryPoint,
        output === targets.picture ? PICTURE_FORMAT : LIGHT_FORMAT,
        layouts.pipeline(layout),
      );
    }),
  });

  if (!targets.fog) return [step('Tone mapping', 'clearMain', white, targets.picture)];
  const { marched, blurred } = targets.fog;
  return [
    step('Fog', 'marchMain', white, marched),
    step('Fog', 'blurMain', marched, blurred),
    step('Tone mapping', 'foggedMain', blurred, targets.picture),
  ];
}

/** With a `rect`, the rest of the picture is kept. */
export function recordFinish(
  encoder: GPUCommandEncoder,
  { finish, lighting, targets }: PictureState,
  rect: Rect | null,
  timer: PassTimer,
): void {
  for (const { name, pipeline, group, output } of finish) {
    if (!pipeline.value) continue;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: output.view, loadOp: rect ? 'load' : 'clear', storeOp: 'store' }],
      timestampWrites: timer.pass(name),
    });
    const part = rect && (output === targets.picture ? rect : coarseRect(rect, FOG_SCALE));
    if (part) pass.setScissorRect(part.x, part.y, part.width, part.height);
    bindLighting(pass, lighting, VIEW_INDEX.main);
    pass.setBindGroup(GROUP.material, group);
    pass.setPipeline(pipeline.value);
    pass.draw(3);
    pass.end();
  }
}
