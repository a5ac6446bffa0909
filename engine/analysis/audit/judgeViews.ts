import { sameItems } from '../../cache/equality.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { FrameReport } from '../../render/report.ts';
import type { Scene } from '../../scene/schema.ts';
import { Inspection } from '../inspection.ts';
import { type Casters, uploadCasters } from '../truth/casters.ts';
import { type Judge, prepareJudge } from '../truth/judge.ts';
import { type AuditView, sceneAtMoment, type ViewOptions } from './views.ts';

/** A view that has been drawn, while it is the renderer's latest frame. */
export interface ViewInHand {
  view: AuditView;
  /** At the view's moment, with its camera. */
  scene: Scene;
  report: FrameReport;
  inspection: Inspection;
  judge: Judge;
}

export interface JudgingOptions extends Pick<ViewOptions, 'width' | 'height' | 'signal'> {
  /** Draws each view's picture as well as its maps. */
  pictures?: boolean;
}

/**
 * Draws each view in turn and hands it to `visit`, which returns false to stop. The casters' trees stay on the GPU
 * for as long as the entities and the frame's origin stay the same.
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
  const judge = async (inspection: Inspection, casters: Casters): Promise<void> => {
    const goOn = drawn && (await visit({ ...drawn, inspection, judge: await prepareJudge(inspection, casters) }));
    drawn = goOn ? await draw() : null;
  };
  while (drawn) {
    await Inspection.of(renderer, { signal }, async (first) => {
      const { scene, origin } = first.drawn;
      const casters = await uploadCasters(first);
      await judge(first, casters);
      while (drawn?.scene.entities === scene.entities && sameItems(renderer.drawnFrame().origin, origin))
        await Inspection.of(renderer, { signal }, (inspection) => judge(inspection, casters));
    });
  }
}
