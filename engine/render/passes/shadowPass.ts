import { type Bounds, boundsCorners } from '../../math/bounds.ts';
import { clipFromWorld, type Frustum } from '../../math/frustum.ts';
import { cropProjection, projectedRect, type Rect, unionRect } from '../../math/rect.ts';
import { SCREEN_VERTEX_WGSL } from '../../shaders/post/screenPrograms.ts';
import type { ShadowLayer } from '../../shadows/rules/blitz3d/fit.ts';
import { DEPTH_FORMAT } from '../device/layouts.ts';
import { sameItems } from '../device/memo.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { PassTimer } from '../device/timer.ts';
import { VIEW_INDEX } from '../frame/frameBindings.ts';
import type { Resources } from '../frame/resources.ts';
import type { LayerReport, RedrawReason } from '../report.ts';
import type { ShadowMap, Source } from '../shadows/shadowMaps.ts';
import type { BatchDraw, DrawCount, Run } from '../visibility/drawLists.ts';
import { CASTS, type WorldChanges } from '../world/world.ts';

/** A layer, or a part of one, to draw again. */
export interface LayerJob {
  source: Source;
  map: ShadowMap;
  index: number;
  layer: ShadowLayer;
  /** Null for the whole layer. */
  rect: Rect | null;
  /** For a part: the boxes of the casters that made it stale. */
  casters: Bounds[];
  runs: Run[];
}

/** WebGPU clears only whole layers, so a part is cleared by drawing over it at the far depth. */
export function erasePipeline({ pipelines }: Services): Task<GPURenderPipeline> {
  return pipelines.render('erase depth', () => ({
    layout: 'auto',
    vertex: { module: pipelines.module('screen', () => SCREEN_VERTEX_WGSL) },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
  }));
}

/** Compares a source's layers with what its map holds, culls the casters of each stale part, and records why it was stale. */
export function planLayerJobs(
  resources: Resources,
  source: Source,
  layers: ShadowLayer[],
  changes: WorldChanges,
  frame: number,
): LayerJob[] {
  const { map } = source;
  if (!map) return [];
  const { resolution } = map;
  const jobs: LayerJob[] = [];
  map.drawn = layers.map((layer, index): LayerReport => {
    const held = map.drawn.at(index);
    let reason: RedrawReason | null = wholeLayerReason(held, layer, changes);
    let rect: Rect | null = null;
    let entityId: string | null = null;
    const casters: Bounds[] = [];
    for (const { bounds, caster } of reason ? [] : changes.boxes) {
      const touched = caster === null ? null : projectedRect(boundsCorners(bounds), layer, resolution, resolution);
      if (!touched) continue;
      rect = unionRect(rect, touched);
      casters.push(bounds);
      reason = 'caster-changed';
      entityId = caster;
    }
    if (!reason) return { ...layer, lastRedraw: held?.lastRedraw ?? null };

    const whole = clipFromWorld(layer);
    const runs = resources.lists.cull(rect ? cropProjection(whole, rect, resolution, resolution) : whole, CASTS);
    // A cascade starts before every caster. A lamp may be inside one, or so near that the corners of its near plane are.
    const around = layer.perspective
      ? resources.lists.batchesAround(layer.eye, layer.near * Math.hypot(1, layer.halfWidth, layer.halfHeight))
      : null;
    for (const run of runs) run.outside = !around?.has(run.batch);
    jobs.push({ source, map, index, layer, rect, casters, runs });
    const share = rect ? (rect.width * rect.height) / resolution ** 2 : 1;
    return {
      ...layer,
      lastRedraw: { frame, reason, entityId, share, casters: runs.reduce((sum, run) => sum + run.count, 0) },
    };
  });
  return jobs;
}

function wholeLayerReason(
  held: ShadowLayer | undefined,
  layer: ShadowLayer,
  changes: WorldChanges,
): RedrawReason | null {
  if (!held) return 'allocated';
  if (!samePlacement(held, layer)) {
    return layer.slice && sameItems(held.forward, layer.forward) ? 'cascade-refitted' : 'light-changed';
  }
  return { boxes: null, moved: 'caster-changed' as const, rebuilt: 'scene-changed' as const }[changes.extent];
}

const samePlacement = (a: Frustum, b: Frustum): boolean =>
  a.halfWidth === b.halfWidth &&
  a.near === b.near &&
  a.far === b.far &&
  a.perspective === b.perspective &&
  sameItems(a.eye, b.eye) &&
  sameItems(a.forward, b.forward);

export function recordLayerJob(
  resources: Resources,
  encoder: GPUCommandEncoder,
  job: LayerJob,
  draws: BatchDraw[],
  timer: PassTimer,
  tally: DrawCount,
): void {
  const { source, map, index, layer, rect } = job;
  const { origin } = resources.world;
  const viewIndex = VIEW_INDEX.shadow(source.slot, index);
  const size = { width: map.resolution, height: map.resolution };
  resources.frame.writeView(
    viewIndex,
    { frustum: layer, clipFromWorld: clipFromWorld(layer, origin), ...size },
    origin,
  );

  const pass = encoder.beginRenderPass({
    colorAttachments: [],
    depthStencilAttachment: {
      view: map.targets[index],
      depthLoadOp: rect ? 'load' : 'clear',
      depthClearValue: 1,
      depthStoreOp: 'store',
    },
    timestampWrites: timer.pass('Shadow maps', source.light.id),
  });
  const erase = erasePipeline(resources.services).value;
  if (rect && erase) {
    pass.setScissorRect(rect.x, rect.y, rect.width, rect.height);
    pass.setPipeline(erase);
    pass.draw(3);
  }
  resources.frame.bind(pass, viewIndex, resources.shadows.neutral);
  resources.lists.record(pass, job.runs, draws, tally);
  pass.end();
}
