import { dequal } from 'dequal';
import { cached, stable } from '../../cache/cached.ts';
import { sameFields } from '../../cache/equality.ts';
import type { Bounds } from '../../math/bounds.ts';
import type { PosedScene } from '../../scene/pose.ts';
import type { Framing, Plan, PlanLimits } from '../../shadows/plan.ts';
import { currentAdmission, withViews } from '../../shadows/planner.ts';
import { CASTS, SHOWN, type World } from '../world/world.ts';
import type { SceneSetup } from './lighting.ts';

/** Each member stays the same object while it is unchanged. */
export interface Planned {
  setup: SceneSetup;
  framing: Framing;
  plan: Plan;
}

/** The step that plans a frame, with the caster bounds that the renderer keeps up to date. */
export class Planning {
  private readonly keepSetup = stable<SceneSetup>(sameFields);
  private readonly keepCasters = stable<Bounds>(dequal);
  private readonly keepReceivers = stable<Bounds>(dequal);
  private readonly keepFraming = stable<Framing>(sameFields);
  private readonly keepPlan = stable<Plan>(dequal);
  private readonly fit = cached(withViews);

  plan(scene: PosedScene, limits: PlanLimits, aspect: number, { graph, boxes, emitters }: World): Planned {
    const { settings, fog, camera, lights } = scene;
    const setup = this.keepSetup({ settings, fog, camera, lights });
    const framing = this.keepFraming({
      aspect,
      casters: this.keepCasters(boxes.bounds(CASTS)),
      receivers: fog.enabled || emitters.length > 0 ? null : this.keepReceivers(boxes.bounds(SHOWN)),
      graph,
      entities: graph.entities,
    });
    return { setup, framing, plan: this.keepPlan(this.fit(currentAdmission(scene, limits, aspect), setup, framing)) };
  }
}
