import { cached } from '../../cache/cached.ts';
import { extended } from '../../cache/extended.ts';
import type { Rect } from '../../math/rect.ts';
import { createBindGroup } from '../device/buffers.ts';
import { Commands } from '../device/commands.ts';
import { drawScreen } from '../device/screenPass.ts';
import type { RenderTarget } from '../options.ts';
import { recordFinish } from '../passes/finishPass.ts';
import { simulateParticles } from '../passes/particlePass.ts';
import type { PassContext } from '../passes/passContext.ts';
import { cullPictureViews, recordViewJob } from '../passes/picturePass.ts';
import type { ShadowJob } from '../passes/shadowPass.ts';
import { cullShadowView, recordShadowJob } from '../passes/shadowPass.ts';
import type { FrameStats } from '../report.ts';
import { noteContents } from '../shadows/staleViews.ts';
import type { Stale } from './staleness.ts';
import type { FrameState } from './upload.ts';

export type DrawStats = Omit<FrameStats, 'cpuMs'>;

/** The step that culls, records and submits what is stale. */
export class Drawing {
  /** The target that shows the current picture. */
  private presented: RenderTarget | undefined;
  private notedSources: FrameState['sources'] | undefined;
  private readonly presentGroup = cached(presentGroup);
  private readonly context: PassContext;

  constructor(context: PassContext) {
    this.context = context;
  }

  /** Returns null if the GPU was given nothing to do. */
  draw(frame: number, state: FrameState, stale: Stale, present: Presenting | undefined): DrawStats | null {
    const { context } = this;
    const { services, lists, merger, timer } = context;
    const { device } = services;
    const { picture } = state;
    const tally = { draws: 0, triangles: 0 };
    const unrecorded: ShadowJob[] = [];
    const commands = new Commands(device);
    const recordShadows = (): void => {
      merger.upload(lists.upload());
      for (const job of unrecorded.splice(0))
        recordShadowJob(context, commands.encoder, job, state.casterDraws[job.source.index], picture.lighting, tally);
    };
    const shadowJobs = stale.views.flatMap((views) => {
      const jobs = views.map((view) => cullShadowView(context, view, state.casterDraws[view.source.index]));
      unrecorded.push(...jobs);
      // Long jobs are sent at once, so that the GPU draws them while the next are culled.
      if (jobs.some(({ rect, drawn }) => !rect || drawn.merged.length > 0)) {
        recordShadows();
        commands.submit();
      }
      return jobs;
    });
    if (shadowJobs.length > 0 || state.sources !== this.notedSources) noteContents(state.sources, shadowJobs, frame);
    this.notedSources = state.sources;

    const shareOf = (rect: Rect | null): number =>
      rect ? (rect.width * rect.height) / (picture.view.width * picture.view.height) : 0;
    const pictureShare = shareOf(stale.picture);
    const part = shareOf(stale.surfaces) < 1 ? stale.surfaces : null;
    const viewJobs = stale.surfaces ? cullPictureViews(context, picture, part) : [];
    if (stale.picture) this.presented = undefined;
    const presenting = present?.target === this.presented ? undefined : present;
    context.stillMaps.keepFor(state.sources, shadowJobs.length > 0);
    if (shadowJobs.length === 0 && !stale.picture && !presenting) return null;

    recordShadows();
    const shadowDraws = tally.draws;
    if (stale.surfaces) {
      simulateParticles(commands.encoder, picture, timer);
      for (const job of viewJobs) recordViewJob(context, commands, job, picture, tally);
      // A whole view is sent at once, so that the GPU draws it while the last passes are recorded.
      if (!part) commands.submit();
    }
    const { encoder } = commands;
    if (stale.picture) {
      if (picture.targets.fog) context.fogDamage.write(stale.fog, context.world.origin);
      recordFinish(context, encoder, picture, stale.surfaces, stale.picture);
    }
    if (presenting) {
      const { target, pipeline } = presenting;
      drawScreen(encoder, target.view(), pipeline, this.presentGroup(device, pipeline, picture.targets.picture.view));
      this.presented = target;
    }
    timer.resolve(encoder);
    commands.submit();
    return extended(tally, { shadowDraws, layersRedrawn: shadowJobs.length, pictureShare });
  }
}

/** Where to show the picture, and the pipeline that copies it there. */
export interface Presenting {
  target: RenderTarget;
  pipeline: GPURenderPipeline;
}

function presentGroup(device: GPUDevice, pipeline: GPURenderPipeline, picture: GPUTextureView): GPUBindGroup {
  return createBindGroup(device, pipeline.getBindGroupLayout(0), [picture]);
}
