import { shallow } from 'zustand/shallow';
import type { Admission, Light, LightVerdict, Scene } from '../../engine/index.ts';
import { getScene, useDocument } from '../editor/document.ts';
import { useView } from '../editor/view.ts';
import { useGpu } from './gpu.ts';
import { getPlan } from './plan.ts';

/** A plan, and the scene that it was made from. That scene's entities may have moved since. */
export interface Planned {
  scene: Scene;
  plan: Admission;
}

export const isDragging = (): boolean => useView.getState().navigating || !!useDocument.getState().gesture;

const sameVerdict = (a: LightVerdict, b: LightVerdict): boolean =>
  a.id === b.id && a.rank === b.rank && a.reason === b.reason && a.bytes === b.bytes;

const sameShadows = (a: Light, b: Light): boolean => a === b || shallow(a.shadows, b.shadows);

function sameVerdicts(a: Planned, b: Planned): boolean {
  return (
    a.scene.settings === b.scene.settings &&
    a.plan.lights.length === b.plan.lights.length &&
    a.plan.lights.every((verdict, i) => sameVerdict(verdict, b.plan.lights[i])) &&
    a.scene.lights.every((light, i) => sameShadows(light, b.scene.lights[i]))
  );
}

let kept: Planned | undefined;

export function getSteadyPlan(): Planned {
  const now = { scene: getScene(), plan: getPlan() };
  if (!kept || (!shallow(kept, now) && !(isDragging() && sameVerdicts(kept, now)))) kept = now;
  return kept;
}

/** Like `usePlan`, but dragging a light or the camera renders nothing again until a verdict changes or the drag ends. */
export function useSteadyPlan(): Planned {
  useView(getSteadyPlan);
  useGpu(getSteadyPlan);
  return useDocument(getSteadyPlan);
}
