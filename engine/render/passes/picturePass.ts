import { clipFromWorld } from '../../math/frustum.ts';
import { cropProjection, type Rect } from '../../math/rect.ts';
import type { Scene } from '../../scene/schema.ts';
import type { PassTimer } from '../device/timer.ts';
import { VIEW_INDEX, type ViewSetup } from '../frame/frameBindings.ts';
import type { Prepared } from '../frame/preparation.ts';
import type { Resources } from '../frame/resources.ts';
import { type DrawCount, type Run, sampleCount } from '../visibility/drawLists.ts';
import { mirroredFrustum, mirrorPlane, mirrorProjection } from '../visibility/mirrors.ts';
import { SHOWN } from '../world/world.ts';

/** One view of the scene in linear light: the camera's, or a mirror's. */
export interface ViewJob {
  name: string;
  viewIndex: number;
  setup: ViewSetup;
  output: GPUTextureView;
  shadows: GPUBindGroup;
  /** Null for the whole view. */
  rect: Rect | null;
  runs: Run[];
}

/** Culls the mirrors' views, then the camera's own, which shows them. */
export function planViewJobs(
  { world, lists, shadows }: Resources,
  prepared: Prepared,
  main: ViewSetup,
  rect: Rect | null,
): ViewJob[] {
  const { pictureDraws, targets } = prepared;
  const { width, height } = main;
  const mirrorJobs = prepared.mirrors.map(({ entity, materialKey }, index): ViewJob => {
    const plane = mirrorPlane(world.graph.worldMatrix(entity), main.frustum.eye);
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
      shadows: shadows.neutral,
      rect: null,
      runs: lists.sortForView(runs, pictureDraws, frustum),
    };
  });

  const whole = clipFromWorld(main.frustum);
  const runs = lists.sortForView(
    lists.cull(rect ? cropProjection(whole, rect, width, height) : whole, SHOWN),
    pictureDraws,
    main.frustum,
  );
  return [
    ...mirrorJobs,
    {
      name: 'Main view',
      viewIndex: VIEW_INDEX.main,
      setup: main,
      output: targets.light.view,
      shadows: shadows.group,
      rect,
      runs,
    },
  ];
}

export function recordViewJob(
  resources: Resources,
  encoder: GPUCommandEncoder,
  job: ViewJob,
  scene: Scene,
  prepared: Prepared,
  timer: PassTimer,
  tally: DrawCount,
): void {
  const { multisampled, depth } = prepared.targets;
  const { rect, output } = job;
  resources.frame.writeView(job.viewIndex, job.setup, resources.world.origin);
  const clearValue = [...(prepared.view === 'lit' ? scene.settings.background : [0, 0, 0]), 1];
  const color = multisampled
    ? ({ view: multisampled.view, resolveTarget: output, storeOp: 'discard' } as const)
    : ({ view: output, storeOp: 'store' } as const);
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ ...color, loadOp: 'clear', clearValue }],
    // The finishing passes bind the depth even without fog, and binding a discarded texture makes the browser clear it again.
    depthStencilAttachment: { view: depth.view, depthLoadOp: 'clear', depthClearValue: 0, depthStoreOp: 'store' },
    timestampWrites: timer.pass(job.name),
  });
  if (rect) pass.setScissorRect(rect.x, rect.y, rect.width, rect.height);
  resources.frame.bind(pass, job.viewIndex, job.shadows);
  resources.lists.record(pass, job.runs, prepared.pictureDraws, tally);
  resources.particles.draw(pass, sampleCount(scene.settings), tally);
  pass.end();
}
