import { dequal } from 'dequal';
import { useSyncExternalStore } from 'react';
import type { PlanLimits, Scene } from '../../engine/index.ts';
import { getScene } from '../editor/document.ts';
import { useView, type ViewState } from '../editor/view.ts';
import { getLimits, subscribePanelToPlanInputs } from './plan.ts';

/** Everything that a measurement of the picture depends on, apart from the picture's size. */
export interface Conditions extends Pick<ViewState, 'viewCamera' | 'lookThrough' | 'cutaway'> {
  scene: Scene;
  limits: PlanLimits;
}

export function getConditions(): Conditions {
  const { viewCamera, lookThrough, cutaway } = useView.getState();
  return { scene: getScene(), limits: getLimits(), viewCamera, lookThrough, cutaway };
}

/** A measured value is given under one of two names, so that using an outdated one is always deliberate. */
export interface Reading<Value> {
  current?: Value;
  outdated?: Value;
}

/** A result, tied to the conditions that it was measured under. An undo back to them makes it current again. */
export class Measured<Value> {
  readonly #value: Value;
  readonly #conditions: Conditions;
  readonly #normalise: (scene: Scene) => Scene;

  /** `normalise` overwrites any fields of a scene that the result does not depend on. */
  constructor(value: Value, conditions: Conditions, normalise = (scene: Scene): Scene => scene) {
    this.#value = value;
    this.#normalise = (scene) => ({ ...normalise(scene), name: '', notes: '' });
    this.#conditions = { ...conditions, scene: this.#normalise(conditions.scene) };
  }

  read(): Reading<Value> {
    const now = getConditions();
    // Edits share every untouched object, and the comparison skips what is shared.
    const same = dequal(this.#conditions, { ...now, scene: this.#normalise(now.scene) });
    return same ? { current: this.#value } : { outdated: this.#value };
  }
}

/** Renders again when the result goes out of date, or becomes current again. */
export function useMeasured<Value>(measured: Measured<Value> | null): Reading<Value> {
  useSyncExternalStore(subscribePanelToPlanInputs, () => measured?.read().current);
  return measured?.read() ?? {};
}
