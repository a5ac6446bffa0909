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
import type { SplitCasters } from '../visibility/mergedCasters.ts';
import { casterFlags } from '../world/world.ts';
import type { PassContext } from './passContext.ts';

/** A stale view with its casters. */
export interface ShadowJob extends StaleView {
  /** How many instances it has in all. */
  instances: number;
  /** With `still`, only those that move. */
  drawn: SplitCasters;
  /** The copy that holds the others, and those themselves if they have yet to be drawn into it. */
  still: { texture: GPUTexture; drawn: SplitCasters | undefined } | undefined;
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
  { world, lists, merger, stillMaps }: PassContext,
  stale: StaleView,
  casterDraws: CasterDraws,
): ShadowJob {
  const { source, map, viewIndex, reason, casters, entityId } = stale;
  const { casting, draws } = casterDraws;
  const view = source.views[viewIndex];
  const { width, height } = view.viewport;
  const flags = casterFlags(casting);
  const copy = stillMaps.layerFor(stale, casterDraws, world.movers.still);
  const rect = copy ? null : stale.rect;
  const runs = lists.cull(rect ? cropProjection(view.clipFromWorld, rect, width, height) : view.clipFromWorld, flags);
  const cutOpen = lists.batchesCutByNearPlane(view, flags);
  let instances = 0;
  for (let i = 0; i < runs.length; i++) {
    runs[i].outside = cutOpen.size === 0 || !cutOpen.has(runs[i].batch);
    instances += runs[i].count;
  }
  const clamping = view.casterNear !== undefined && cutOpen.size > 0;
  const clampedRuns = clamping ? lists.cull(clipFromWorld(clampedVolume(view)), flags) : [];
  const [moving, others] = copy ? lists.partMovers(runs) : [runs, []];
  const split = (list: Run[]): SplitCasters => merger.split(list, draws, VIEW_INDEX.shadow(source.index, viewIndex));
  const still = copy && { texture: copy.texture, drawn: copy.filled ? undefined : split(others) };
  const drawn = split(moving);
  return { source, map, viewIndex, rect, reason, casters, entityId, instances, drawn, still, clampedRuns };
}

export function recordShadowJob(
  { services, world, lists, merger, views, timer }: PassContext,
  encoder: GPUCommandEncoder,
  { source, map, viewIndex, rect, drawn, still, clampedRuns }: ShadowJob,
  { casting, draws }: CasterDraws,
  lighting: Lighting,
  tally: DrawCount,
): void {
  const view = source.views[viewIndex];
  const { x, y, width, height } = view.viewport;
  const constants = VIEW_INDEX.shadow(source.index, viewIndex);
  const timed = (): GPURenderPassTimestampWrites | undefined => timer.pass('Shadow maps', source.light.id);
  const fillsLayer = width === map.width && height === map.height;
  views.writeShadowView(constants, view, width, height, casting.inset, world.origin);

  const drawCasters = ({ merged, runs }: SplitCasters, start: 'clear' | 'erase' | 'load'): GPURenderPassEncoder => {
    merger.recordCulling(merged, lighting, () => encoder.beginComputePass({ timestampWrites: timed() }));
    const pass = encoder.beginRenderPass({
      colorAttachments: [],
      depthStencilAttachment: {
        view: map.targets[view.layer],
        depthLoadOp: start === 'clear' ? 'clear' : 'load',
        depthClearValue: 1,
        depthStoreOp: 'store',
      },
      timestampWrites: timed(),
    });
    if (!fillsLayer) pass.setViewport(x, y, width, height, 0, 1);
    if (rect) pass.setScissorRect(x + rect.x, y + rect.y, rect.width, rect.height);
    else if (!fillsLayer) pass.setScissorRect(x, y, width, height);
    const erase = start === 'erase' && erasePipeline(services).value;
    if (erase) {
      pass.setPipeline(erase);
      pass.draw(3);
    }
    bindLighting(pass, lighting, constants, 'neutral');
    lists.record(pass, runs, draws, tally);
    merger.recordDraws(pass, merged, tally);
    return pass;
  };

  if (still) {
    const [own, copy] = [map, still].map(({ texture }) => ({ texture, origin: [0, 0, view.layer] }));
    if (still.drawn) {
      drawCasters(still.drawn, 'clear').end();
      encoder.copyTextureToTexture(own, copy, [width, height]);
    } else encoder.copyTextureToTexture(copy, own, [width, height]);
  }
  const clearing = (fillsLayer && !rect) || !map.cleared.has(view.layer);
  map.cleared.add(view.layer);
  const pass = drawCasters(drawn, still ? 'load' : clearing ? 'clear' : 'erase');
  if (clampedRuns.length > 0) {
    const clamped = VIEW_INDEX.clamped(source.index, viewIndex);
    views.writeShadowView(clamped, clampedVolume(view), width, height, casting.inset, world.origin);
    // Pancaking: with no range of depths, all that is drawn lands on the near plane.
    pass.setViewport(x, y, width, height, 0, 0);
    bindLighting(pass, lighting, clamped, 'neutral');
    lists.record(pass, clampedRuns, draws, tally);
  }
  pass.end();
}
