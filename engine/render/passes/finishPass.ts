import { coarseRect, type Rect, rectSides } from '../../math/rect.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import {
  FINISH,
  FINISH_TILE,
  type FinishTargets,
  foggedFinishWgsl,
  plainFinishWgsl,
} from '../../shaders/post/finish.ts';
import { FOG_SCALE } from '../../shaders/post/fog.ts';
import type { Specialisation } from '../../shadows/rules/shadowRules.ts';
import { createBindGroup } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import { bindLighting } from '../frame/lighting.ts';
import type { PictureState } from '../frame/upload.ts';
import { VIEW_INDEX } from '../frame/viewBuffer.ts';
import type { PassContext } from './passContext.ts';
import type { FrameTargets, Target } from './targets.ts';

/** What one of the compute dispatches that lead from the scene's linear light to the picture does. */
export interface FinishPlan {
  name: string;
  /** The rectangle of `Finish` that it covers. */
  covers: 'surfaces' | 'cells' | 'picture';
  targets: FinishTargets;
  /** The bindings that every step has, and after them any that only this one reads. */
  resources: (GPUTextureView | GPUBuffer)[];
  storage?: GPUBuffer[];
  program: {
    key: string;
    wgsl(targets: FinishTargets): string;
    entryPoint: string;
    fixed?: Pick<Specialisation, 'key' | 'constants'>;
  };
}

export interface FinishStep {
  plan: FinishPlan;
  pipeline: Task<GPUComputePipeline>;
  group: GPUBindGroup;
}

export function finishStep({ device, layouts, pipelines }: Services, plan: FinishPlan): FinishStep {
  const { targets, resources, storage = [], program } = plan;
  const { entryPoint, fixed } = program;
  const entries: Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[] = [
    { texture: { sampleType: 'unfilterable-float', multisampled: targets.multisampledColor } },
    { texture: { sampleType: 'depth', multisampled: targets.multisampledDepth } },
    { texture: {} },
    { buffer: {} },
    { buffer: {} },
    { storageTexture: { format: targets.output } },
    ...storage.map(() => ({ buffer: { type: 'read-only-storage' } }) as const),
  ];
  const layout = device.createBindGroupLayout({
    entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
  });
  const key = `finish (${[...Object.values(targets), program.key].join(', ')})`;
  return {
    plan,
    group: createBindGroup(device, layout, [...resources, ...storage]),
    pipeline: pipelines.compute(`${key}, ${fixed?.key ?? entryPoint}`, () => ({
      layout: layouts.pipeline(layout),
      compute: { module: pipelines.module(key, () => program.wgsl(targets)), entryPoint, constants: fixed?.constants },
    })),
  };
}

/** The resolve of kept samples comes first, then fog's march and blur, and tone mapping. Without fog, one step does all that is needed. */
export function finishSteps(
  services: Services,
  lighting: LightingFeatures,
  targets: FrameTargets,
  white: Target,
  fogDamage: GPUBuffer,
  constants: GPUBuffer,
): FinishStep[] {
  const { multisampled, samplesKept, light, depth, fog, picture } = targets;
  const plain = { key: 'plain', wgsl: plainFinishWgsl };
  const fogged = { key: lighting.shadows.key, wgsl: (kinds: FinishTargets) => foggedFinishWgsl(kinds, lighting) };
  const step = (
    entryPoint: string,
    covers: FinishPlan['covers'],
    [color, fogLight]: Target[],
    output: Target,
  ): FinishStep =>
    finishStep(services, {
      name: output === picture ? 'Tone mapping' : 'Fog',
      covers,
      targets: {
        multisampledColor: color === multisampled,
        multisampledDepth: multisampled !== undefined,
        output: output.texture.format,
      },
      resources: [color.view, depth.view, fogLight.view, fogDamage, constants, output.view],
      program: { ...(covers === 'surfaces' ? plain : fogged), entryPoint },
    });

  const samples = samplesKept ? multisampled : undefined;
  if (!fog) return [step('clearMain', 'surfaces', [samples ?? light, white], picture)];
  return [
    ...(samples ? [step('resolveMain', 'surfaces', [samples, white], light)] : []),
    step('marchMain', 'cells', [light, white], fog.marched),
    step('blurMain', 'cells', [light, fog.marched], fog.blurred),
    step('foggedMain', 'picture', [light, fog.blurred], picture),
  ];
}

/** Finishes one rectangle of the picture, and keeps the rest. `surfaces` is the part of the main view that has just been drawn. */
export function recordFinish(
  { services, timer, finishConstants }: PassContext,
  encoder: GPUCommandEncoder,
  state: PictureState,
  surfaces: Rect | null,
  picture: Rect,
): void {
  const rects = { surfaces, picture, cells: coarseRect(picture, FOG_SCALE) };
  const constants = packStruct(FINISH, {
    surfaces: surfaces ? rectSides(surfaces) : [0, 0, 0, 0],
    cells: rectSides(rects.cells),
    picture: rectSides(picture),
    background: state.background,
    fillsBackground: state.fillsBackground,
  });
  services.device.queue.writeBuffer(finishConstants, 0, constants);

  let pass: GPUComputePassEncoder | undefined;
  let passName = '';
  for (const { plan, pipeline, group } of state.finish) {
    const { name, covers } = plan;
    const rect = rects[covers];
    if (!pipeline.value || !rect) continue;
    // Steps share a pass unless they are timed apart.
    if (!pass || (timer.running && name !== passName)) {
      pass?.end();
      pass = encoder.beginComputePass({ timestampWrites: timer.pass(name) });
      passName = name;
      bindLighting(pass, state.lighting, VIEW_INDEX.main);
    }
    pass.setBindGroup(GROUP.material, group);
    pass.setPipeline(pipeline.value);
    pass.dispatchWorkgroups(Math.ceil(rect.width / FINISH_TILE), Math.ceil(rect.height / FINISH_TILE));
  }
  pass?.end();
}
