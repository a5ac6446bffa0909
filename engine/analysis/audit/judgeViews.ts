import { sameItems } from '../../cache/equality.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { FrameReport } from '../../render/report.ts';
import type { Scene } from '../../scene/schema.ts';
import { Inspection } from '../inspection.ts';
import { type Judge, prepareJudge } from '../truth/judge.ts';
import { prepareTallier, type Tallier } from './tally.ts';
import { type AuditView, sceneAtMoment, type ViewOptions } from './views.ts';

/** A view that has been drawn, while it is the renderer's latest frame. */
export interface ViewInHand {
  view: AuditView;
  /** At the view's moment, with its camera. */
  scene: Scene;
  report: FrameReport;
  inspection: Inspection;
  judge: Judge;
  tally: Tallier;
}

export interface JudgingOptions extends Pick<ViewOptions, 'width' | 'height' | 'signal'> {
  /** Draws each view's picture as well as its maps. */
  pictures?: boolean;
}

/** With this many bands queued, the lights of most views share one round trip to the GPU. */
const BANDS_AHEAD = 4;

/**
 * Draws each view in turn and hands it to `visit`, which returns false to stop. The casters' trees and every buffer
 * stay on the GPU for as long as the entities and the frame's origin stay the same.
 */
export async function judgeViews(
  renderer: Renderer,
  stored: Scene,
  views: AuditView[],
  { width, height, signal, pictures = false }: JudgingOptions,
  visit: (inHand: ViewInHand) => Promise<boolean>,
): Promise<void> {
  let next = 0;
  let posed = stored;
  const draw = async (): Promise<Pick<ViewInHand, 'view' | 'scene' | 'report'> | null> => {
    signal?.throwIfAborted();
    const view = views[next++];
    if (!view) return null;
    if (view.moment !== views[next - 2]?.moment) {
      // Stepping from the last moment shares all that has not moved, which keeps it on the GPU.
      const follows = sameItems(Object.keys(view.moment), Object.keys(views[next - 2]?.moment ?? {}));
      posed = sceneAtMoment(follows ? posed : stored, view.moment);
    }
    const scene = { ...posed, camera: view.camera };
    return { view, scene, report: await renderer.settle(scene, { width, height, mapsOnly: !pictures }) };
  };
  let drawn = await draw();
  while (drawn) {
    await Inspection.of(renderer, { signal, bandsAhead: BANDS_AHEAD }, async (inspection) => {
      const { scene, origin } = inspection.drawn;
      const judge = await prepareJudge(inspection);
      const tally = prepareTallier(inspection, judge);
      while (drawn) {
        drawn = (await visit({ ...drawn, inspection, judge, tally })) ? await draw() : null;
        if (drawn?.scene.entities !== scene.entities || !sameItems(renderer.drawnFrame().origin, origin)) return;
        await inspection.redraw();
      }
    });
  }
}
