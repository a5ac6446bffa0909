import { dequal } from 'dequal';
import { cached, stable } from '../../cache/cached.ts';
import { sameItems } from '../../cache/equality.ts';
import { Tracked } from '../../cache/tracked.ts';
import type { Bounds } from '../../math/bounds.ts';
import type { PosedScene } from '../../scene/pose.ts';
import type { Admission, Framing, Plan, PlanLimits, ShadowView } from '../../shadows/plan.ts';
import { currentAdmission, fitViews, sourceLights } from '../../shadows/planner.ts';
import { CASTS, SHOWN, type World } from '../world/world.ts';
import type { SceneSetup } from './lighting.ts';

export interface Planned {
  /** Both are `Tracked`: they always give the latest frame's values. */
  setup: SceneSetup;
  framing: Framing;
  /** The same object while it is unchanged. */
  plan: Plan;
}

/** The step that plans a frame. A source is fitted again only when something that its fitting read has changed. */
export class Planning {
  private readonly setup = new Tracked<SceneSetup>();
  private readonly framing = new Tracked<Framing>();
  private readonly keepCasters = stable<Bounds>(dequal);
  private readonly keepReceivers = stable<Bounds>(dequal);
  private readonly fitters: { fit: typeof fitViews; keep: (views: ShadowView[]) => ShadowView[] }[] = [];
  private readonly join = cached(joinViews);
  /** The graph changes in place, and has a new list of entities or of meshes whenever it does. */
  private graphLists: unknown[] = [];

  plan(scene: PosedScene, limits: PlanLimits, aspect: number, { graph, boxes, emitters }: World): Planned {
    const { settings, fog, camera, lights } = scene;
    const { entities } = graph;
    const setup = this.setup.update({ settings, fog, camera, lights });
    const casters = this.keepCasters(boxes.bounds(CASTS));
    const receivers = fog.enabled || emitters.length > 0 ? null : this.keepReceivers(boxes.bounds(SHOWN));
    const graphLists = [entities, graph.meshes];
    const moved = sameItems(graphLists, this.graphLists) ? [] : (['graph'] as const);
    const framing = this.framing.update({ aspect, casters, receivers, graph, entities }, ...moved);
    this.graphLists = graphLists;

    const admission = currentAdmission(scene, limits, aspect);
    const views = sourceLights(scene, admission).map((light, index) => {
      this.fitters[index] ??= { fit: cached(fitViews), keep: stable<ShadowView[]>(dequal) };
      const { fit, keep } = this.fitters[index];
      return keep(fit(setup, light, admission.places[index], framing));
    });
    return { setup, framing, plan: this.join(admission, ...views) };
  }
}

const joinViews = (admission: Admission, ...views: ShadowView[][]): Plan => ({ ...admission, views });
