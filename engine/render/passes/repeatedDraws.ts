import { sameItems } from '../../cache/equality.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT } from '../device/layouts.ts';
import { bindLighting } from '../frame/lighting.ts';
import type { PictureState } from '../frame/upload.ts';
import { VIEW_INDEX } from '../frame/viewBuffer.ts';
import type { DrawCount, DrawLists, Run } from '../visibility/drawLists.ts';

/** Fewer draws than this are as quick to record again. */
const LEAST_RUNS = 48;

export interface DrawBundle {
  bundle: GPURenderBundle;
  tally: DrawCount;
}

/** Keeps the main view's draws as a render bundle for as long as they repeat, as they do while the camera is still. */
export class RepeatedDraws {
  private last: { bound: unknown[]; runs: Run[]; made?: DrawBundle } | undefined;
  private readonly device: GPUDevice;
  private readonly lists: DrawLists;

  constructor(device: GPUDevice, lists: DrawLists) {
    this.device = device;
    this.lists = lists;
  }

  /** Undefined unless the last call had the same draws. The lists must have been uploaded. */
  bundle(runs: Run[], { draws, lighting, targets }: PictureState): DrawBundle | undefined {
    const { last, lists } = this;
    const { frameGroup, instanceGroup, shadowGroup } = lighting;
    const bound = [draws, frameGroup, instanceGroup, shadowGroup, lists.instanceList];
    if (runs.length < LEAST_RUNS || !last || !sameItems(bound, last.bound) || !sameRuns(runs, last.runs)) {
      this.last = { bound, runs };
      return undefined;
    }
    if (last.made) return last.made;
    const encoder = this.device.createRenderBundleEncoder({
      colorFormats: [LIGHT_FORMAT],
      depthStencilFormat: DEPTH_FORMAT,
      sampleCount: targets.depth.texture.sampleCount,
    });
    const tally = { draws: 0, triangles: 0 };
    bindLighting(encoder, lighting, VIEW_INDEX.main);
    lists.record(encoder, runs, draws, tally);
    last.made = { bundle: encoder.finish(), tally };
    return last.made;
  }
}

const sameRuns = (a: Run[], b: Run[]): boolean =>
  a.length === b.length &&
  a.every(({ batch, first, count }, i) => batch === b[i].batch && first === b[i].first && count === b[i].count);
