import { clipFromWorld, type Frustum } from '../../math/frustum.ts';
import { cropProjection } from '../../math/rect.ts';
import { SCREEN_VERTEX_WGSL } from '../../shaders/post/screenPrograms.ts';
import type { ShadowView } from '../../shadows/plan.ts';
import { DEPTH_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { Lighting } from '../frame/lighting.ts';
import { bindLighting } from '../frame/lighting.ts';
import { VIEW_INDEX } from '../frame/viewBuffer.ts';
import type { CasterDraws } from '../materials/batchDraws.ts';
import type { StaleView } from '../shadows/staleViews.ts';
import type { DrawCount, Run } from '../visibility/drawLists.ts';
import type { MergedDraw } from '../visibility/mergedCasters.ts';
import { casterFlags } from '../world/world.ts';
import type { PassContext } from './passContext.ts';

/** A stale view with its casters. */
export interface ShadowJob extends StaleView {
  merged: MergedDraw[];
  /** Those that are not merged. */
  runs: Run[];
  /** Those between the view's `casterNear` and its near plane. */
  clampedRuns: Run[];
}

/** It overlaps the view by a little, so that rounding opens no crack in a caster that crosses the near plane. */
const clampedVolume = (view: ShadowView): Frustum => ({
  ...view,
  near: view.casterNear ?? view.near,
  far: view.near * 1.002,
});

/** WebGPU clears only whole layers, so a part is cleared by drawing over it at the far depth. */
export function erasePipeline({ pipelines }: Services): Task<GPURenderPipeline> {
  return pipelines.render('erase depth', () => ({
    layout: 'auto',
    vertex: { module: pipelines.module('screen', () => SCREEN_VERTEX_WGSL) },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
  }));
}

export function cullShadowView(
  { lists, merger }: PassContext,
  stale: StaleView,
  { casting, draws }: CasterDraws,
): ShadowJob {
  const { source, map, viewIndex, rect, reason, casters, entityId } = stale;
  const view = source.views[viewIndex];
  const { width, height } = view.viewport;
  const flags = casterFlags(casting);
  const runs = lists.cull(rect ? cropProjection(view.clipFromWorld, rect, width, height) : view.clipFromWorld, flags);
  const cutOpen = lists.batchesCutByNearPlane(view, flags);
  for (let i = 0; i < runs.length; i++) runs[i].outside = cutOpen.size === 0 || !cutOpen.has(runs[i].batch);
  const clamping = view.casterNear !== undefined && cutOpen.size > 0;
  const clampedRuns = clamping ? lists.cull(clipFromWorld(clampedVolume(view)), flags) : [];
  return { source, map, viewIndex, rect, reason, casters, entityId, clampedRuns, ...merger.split(runs, draws) };
}

export function recordShadowJob(
  { services, world, lists, merger, views, timer }: PassContext,
  encoder: GPUCommandEncoder,
  { source, map, viewIndex, rect, merged, runs, clampedRuns }: ShadowJob,
  { casting, draws }: CasterDraws,
  lighting: Lighting,
  tally: DrawCount,
): void {
  const view = source.views[viewIndex];
  const { x, y, width, height } = view.viewport;

  const constants = VIEW_INDEX.shadow(source.index, viewIndex);
  if (merged.length > 0) {
    const culling = encoder.beginComputePass({ timestampWrites: timer.pass('Shadow maps', source.light.id) });
    merger.recordCulling(culling, merged, lighting, constants);
    culling.end();
  }

  const fillsLayer = width === map.width && height === map.height;
  const clearing = (fillsLayer && !rect) || !map.cleared.has(view.layer);
  map.cleared.add(view.layer);
  const pass = encoder.beginRenderPass({
    colorAttachments: [],
    depthStencilAttachment: {
      view: map.targets[view.layer],
      depthLoadOp: clearing ? 'clear' : 'load',
      depthClearValue: 1,
      depthStoreOp: 'store',
    },
    timestampWrites: timer.pass('Shadow maps', source.light.id),
  });
  if (!fillsLayer) pass.setViewport(x, y, width, height, 0, 1);
  if (rect) pass.setScissorRect(x + rect.x, y + rect.y, rect.width, rect.height);
  else if (!fillsLayer) pass.setScissorRect(x, y, width, height);
  const erase = !clearing && erasePipeline(services).value;
  if (erase) {
    pass.setPipeline(erase);
    pass.draw(3);
  }
  const draw = (index: number, frustum: Frustum, casters: Run[]): void => {
    views.writeShadowView(index, frustum, width, height, casting.inset, world.origin);
    bindLighting(pass, lighting, index, 'neutral');
    lists.record(pass, casters, draws, tally);
  };
  draw(constants, view, runs);
  merger.recordDraws(pass, merged, tally);
  if (clampedRuns.length > 0) {
    // Pancaking: with no range of depths, all that is drawn lands on the near plane.
    pass.setViewport(x, y, width, height, 0, 0);
    draw(VIEW_INDEX.clamped(source.index, viewIndex), clampedVolume(view), clampedRuns);
  }
  pass.end();
}
