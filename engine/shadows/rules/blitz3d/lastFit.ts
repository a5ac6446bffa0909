import { sameItems } from '../../../cache/equality.ts';
import type { Light } from '../../../scene/schema.ts';
import type { FittedView } from '../../plan.ts';

const lastFits = new WeakMap<Light, { inputs: unknown[]; views: FittedView[] }>();

/** A light's last views, while the other arguments of `fit` are the same. Most moves of a caster change none of them. */
export function lastFit<Inputs extends unknown[]>(
  fit: (light: Light, ...inputs: Inputs) => FittedView[],
  light: Light,
  ...inputs: Inputs
): FittedView[] {
  const last = lastFits.get(light);
  if (last && sameItems(inputs, last.inputs)) return last.views;
  const views = fit(light, ...inputs);
  lastFits.set(light, { inputs, views });
  return views;
}
