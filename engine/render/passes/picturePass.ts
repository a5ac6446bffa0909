import { clipFromWorld } from '../../math/frustum.ts';
import { cropProjection, type Rect } from '../../math/rect.ts';
import { ERASE_VIEW_DEPTH_WGSL } from '../../shaders/post/screenPrograms.ts';
import type { Commands } from '../device/commands.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import { bindLighting } from '../frame/lighting.ts';
import type { PictureState } from '../frame/upload.ts';
import { VIEW_INDEX, type ViewSetup } from '../frame/viewBuffer.ts';
import { joinChains } from '../visibility/chains.ts';
import type { DrawCount, Run } from '../visibility/drawLists.ts';
import type { MergedDraw } from '../visibility/mergedCasters.ts';
import { mirroredFrustum, mirrorPlane, mirrorProjection } from '../visibility/mirrors.ts';
import { SHOWN } from '../world/world.ts';
import { drawParticles } from './particlePass.ts';
import type { PassContext } from './passContext.ts';

/** One view of the scene in linear light: the camera's, or a mirror's. */
export interface ViewJob {
  name: string;
  viewIndex: number;
  setup: ViewSetup;
  output: GPUTextureView;
  shadows: 'real' | 'neutral';
  /** Null for the whole view. */
  rect: Rect | null;
  runs: Run[];
  /** The depth pre-pass. */
  occluders: MergedDraw[];
}

/** Culls the mirrors' views, then the camera's own, which shows them. */
export function cullPictureViews(
  { world, lists, merger }: PassContext,
  { view: main, draws, chainEnds, targets, mirrors }: PictureState,
  rect: Rect | null,
): ViewJob[] {
  const { width, height } = main;
  const mirrorJobs = mirrors.map(({ entity, materialKey }, index): ViewJob => {
    const plane = mirrorPlane(
      world.graph.worldMatrix(entity),
      main.frustum.eye,
      main.frustum.perspective ? null : main.frustum.forward,
    );
    const frustum = mirroredFrustum(main.frustum, plane);
    // A mirror cannot be drawn into the picture that it samples.
    const runs = lists
      .cull(mirrorProjection(frustum, plane, [0, 0, 0]), SHOWN)
      .filter(({ batch }) => world.batching.batches[batch].materialKey !== materialKey);
    return {
      name: 'Mirrors',
      viewIndex: VIEW_INDEX.mirror(index),
      setup: { frustum, clipFromWorld: mirrorProjection(frustum, plane, world.origin), width, height },
      output: targets.mirrors.get(materialKey) as GPUTextureView,
      shadows: 'neutral',
      rect: null,
      runs: lists.sortForView(runs, draws, frustum),
      occluders: [],
    };
  });

  const whole = clipFromWorld(main.frustum);
  const runs = lists.sortForView(
    lists.cull(rect ? cropProjection(whole, rect, width, height) : whole, SHOWN),
    draws,
    main.frustum,
  );
  return [
    ...mirrorJobs,
    {
      name: 'Main view',
      viewIndex: VIEW_INDEX.main,
      setup: main,
      output: targets.light.view,
      shadows: 'real',
      rect,
      runs: chainEnds ? joinChains(runs, chainEnds) : runs,
      // A tile-based GPU removes hidden surfaces by itself.
      occluders: targets.samplesKept ? merger.split(runs, draws, VIEW_INDEX.main).merged : [],
    },
  ];
}

/** WebGPU clears only whole textures, so a part of the view's depth is cleared by drawing over it. */
export function eraseViewDepthPipeline({ pipelines }: Services, samples: number): Task<GPURenderPipeline> {
  return pipelines.render(`erase view depth, ${samples}×`, () => {
    const module = pipelines.module('erase view depth', () => ERASE_VIEW_DEPTH_WGSL);
    return {
      layout: 'auto',
      vertex: { module, entryPoint: 'farVertex' },
      fragment: { module, targets: [{ format: LIGHT_FORMAT, writeMask: 0 }] },
      multisample: { count: samples },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
    };
  });
}

/** The first part of a long list of draws. Each part after it is twice as long as the last. */
const FIRST_PART = 96;

/** Where the samples are kept anyway, a pass can end and the next go on from it, so a long list is sent in parts. */
function inParts(runs: Run[]): Run[][] {
  const parts: Run[][] = [];
  let first = 0;
  for (let length = FIRST_PART; first + length * 2 <= runs.length; first += length, length *= 2)
    parts.push(runs.slice(first, first + length));
  return [...parts, runs.slice(first)];
}

export function recordViewJob(
  { services, world, lists, merger, views, timer }: PassContext,
  commands: Commands,
  job: ViewJob,
  picture: PictureState,
  tally: DrawCount,
): void {
  const { multisampled, samplesKept, depth, fog } = picture.targets;
  const { rect } = job;
  const main = job.viewIndex === VIEW_INDEX.main;
  const kept = main && samplesKept;
  // Fog is redrawn beyond the rectangle, from the light and the depth that are there already.
  const patch = rect && fog?.patch;
  const output = patch?.view ?? job.output;
  if (!main) views.write(job.viewIndex, job.setup, world.origin);
  const clearValue = [...picture.background, 1];
  const color =
    multisampled && !kept
      ? ({ view: multisampled.view, resolveTarget: output, storeOp: 'discard' } as const)
      : ({ view: multisampled?.view ?? output, storeOp: 'store' } as const);
  const erasing = rect && (patch || kept);
  const erase = erasing && eraseViewDepthPipeline(services, depth.texture.sampleCount).value;
  const clearsColor = !(kept && picture.fillsBackground);
  const parts = kept ? inParts(job.runs) : [job.runs];
  merger.recordCulling(job.occluders, picture.lighting, () =>
    commands.encoder.beginComputePass({ timestampWrites: timer.pass(job.name) }),
  );
  for (const [part, runs] of parts.entries()) {
    if (part > 0) commands.submit();
    const pass = commands.encoder.beginRenderPass({
      colorAttachments: [{ ...color, loadOp: part === 0 && clearsColor ? 'clear' : 'load', clearValue }],
      // The finishing passes bind the depth even without fog, and binding a discarded texture makes the browser clear it again.
      depthStencilAttachment: {
        view: depth.view,
        depthLoadOp: part === 0 && !erasing ? 'clear' : 'load',
        depthClearValue: 0,
        depthStoreOp: 'store',
      },
      timestampWrites: timer.pass(job.name),
    });
    if (rect) pass.setScissorRect(rect.x, rect.y, rect.width, rect.height);
    if (erase && part === 0) {
      pass.setPipeline(erase);
      pass.draw(3);
    }
    bindLighting(pass, picture.lighting, job.viewIndex, job.shadows);
    if (part === 0) merger.recordDraws(pass, job.occluders, { draws: 0, triangles: 0 });
    lists.record(pass, runs, picture.draws, tally);
    if (part === parts.length - 1) {
      const lines = { draws: 0, triangles: 0 };
      if (main && picture.wireframe) lists.record(pass, job.runs, picture.wireframe, lines);
      tally.draws += lines.draws;
      drawParticles(pass, picture, tally);
    }
    pass.end();
  }
  if (!patch) return;
  const origin = [rect.x, rect.y];
  const [from, to] = [patch, picture.targets.light].map(({ texture }) => ({ texture, origin }));
  commands.encoder.copyTextureToTexture(from, to, [rect.width, rect.height]);
}
