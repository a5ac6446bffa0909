import type { Scene } from '../../scene/schema.ts';
import type { Plan } from '../../shadows/plan.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import type { ViewSetup } from './frameBindings.ts';
import type { Prepared } from './preparation.ts';
import type { Resources } from './resources.ts';

/** What the GPU holds after a frame, for the tools that look into it. */
export interface DrawnFrame {
  scene: Scene;
  plan: Plan;
  /** By slot. */
  sources: Source[];
  view: ViewSetup;
  prepared: Prepared;
  resources: Resources;
  /** Aborts, with a `StaleFrameError`, once a later frame has changed any of it. Check it after every await. */
  signal: AbortSignal;
}

export class StaleFrameError extends Error {
  override name = 'StaleFrameError';

  constructor() {
    super('The picture changed before it could be measured.');
  }
}
