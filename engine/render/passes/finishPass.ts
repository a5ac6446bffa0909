import { coarseRect, type Rect, rectSides } from '../../math/rect.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import { FINISH, FINISH_TILE, foggedFinishWgsl, plainFinishWgsl } from '../../shaders/post/finish.ts';
import { FOG_SCALE } from '../../shaders/post/fog.ts';
import { createBindGroup } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import { bindLighting } from '../frame/lighting.ts';
import type { PictureState } from '../frame/upload.ts';
import { VIEW_INDEX } from '../frame/viewBuffer.ts';
import type { PassContext } from './passContext.ts';
import type { FrameTargets, Target } from './targets.ts';

/** One of the compute dispatches that lead from the scene's linear light to the picture. */
export interface FinishStep {
  name: string;
  pipeline: Task<GPUComputePipeline>;
  group: GPUBindGroup;
  /** The rectangle of `Finish` that it covers. */
  covers: 'surfaces' | 'cells' | 'picture';
}

/** The resolve of kept samples, fog's march and blur, and tone mapping. Without fog, one step does all that is needed. */
export function finishSteps(
  { device, layouts, pipelines }: Services,
  lighting: LightingFeatures,
  targets: FrameTargets,
  white: Target,
  fogDamage: GPUBuffer,
  constants: GPUBuffer,
): FinishStep[] {
  const { multisampled, samplesKept, light, depth, fog, picture } = targets;
  const step = (
    entryPoint: string,
    covers: FinishStep['covers'],
    [color, fogLight]: Target[],
    output: Target,
  ): FinishStep => {
    const fogged = fog !== undefined && covers !== 'surfaces';
    const kinds = {
      multisampledColor: color === multisampled,
      multisampledDepth: multisampled !== undefined,
      output: output.texture.format,
    };
    const entries: Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[] = [
      { texture: { sampleType: 'unfilterable-float', multisampled: kinds.multisampledColor } },
      { texture: { sampleType: 'depth', multisampled: kinds.multisampledDepth } },
      { texture: {} },
      { buffer: {} },
      { buffer: {} },
      { storageTexture: { format: kinds.output } },
    ];
    const layout = device.createBindGroupLayout({
      entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
    });
    const key = `finish (${[...Object.values(kinds), ...(fogged ? [lighting.shadows.key] : [])].join(', ')})`;
    const wgsl = (): string => (fogged ? foggedFinishWgsl(kinds, lighting) : plainFinishWgsl(kinds));
    return {
      name: output === picture ? 'Tone mapping' : 'Fog',
      covers,
      group: createBindGroup(device, layout, [
        color.view,
        depth.view,
        fogLight.view,
        fogDamage,
        constants,
        output.view,
      ]),
      pipeline: pipelines.compute(`${key}, ${entryPoint}`, () => ({
        layout: layouts.pipeline(layout),
        compute: { module: pipelines.module(key, wgsl), entryPoint },
      })),
    };
  };

  const samples = samplesKept ? multisampled : undefined;
  if (!fog) return [step('clearMain', 'picture', [samples ?? light, white], picture)];
  return [
    ...(samples ? [step('resolveMain', 'surfaces', [samples, white], light)] : []),
    step('marchMain', 'cells', [light, white], fog.marched),
    step('blurMain', 'cells', [light, fog.marched], fog.blurred),
    step('foggedMain', 'picture', [light, fog.blurred], picture),
  ];
}

/** Where all that is drawn writes its depth, the resolve can tell the background by that, and the samples' colours need no clearing. */
export const resolveFillsBackground = ({ targets, draws, emitters, wireframe }: PictureState): boolean =>
  targets.samplesKept && emitters.length === 0 && !wireframe && !draws.some(({ blended }) => blended);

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
    fillsBackground: resolveFillsBackground(state),
  });
  services.device.queue.writeBuffer(finishConstants, 0, constants);

  let pass: GPUComputePassEncoder | undefined;
  let passName = '';
  for (const { name, pipeline, group, covers } of state.finish) {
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
