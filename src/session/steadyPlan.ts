import { dequal } from 'dequal';
import { useSyncExternalStore } from 'react';
import { shallow } from 'zustand/shallow';
import type { Admission, Entity, Light, LightVerdict, Scene } from '../../engine/index.ts';
import { createEntity } from '../../engine/index.ts';
import { getScene, useDocument } from '../editor/document.ts';
import { entitiesBy } from '../editor/graph.ts';
import { useView } from '../editor/view.ts';
import { getPlan, subscribePacedToPlanInputs } from './plan.ts';

/** A plan, and the scene that it was made from. That scene's entities may have moved since. */
export interface Planned {
  scene: Scene;
  plan: Admission;
}

export const isDragging = (): boolean => useView.getState().navigating || !!useDocument.getState().gesture;

const sameVerdict = (a: LightVerdict, b: LightVerdict): boolean =>
  a.id === b.id && a.rank === b.rank && a.reason === b.reason && a.bytes === b.bytes;

const sameShadows = (a: Light, b: Light): boolean => a === b || dequal(a.shadows, b.shadows);

function sameVerdicts(a: Planned, b: Planned): boolean {
  return (
    a.scene.settings === b.scene.settings &&
    dequal(a.plan.diagnostics, b.plan.diagnostics) &&
    a.plan.lights.length === b.plan.lights.length &&
    a.plan.lights.every((verdict, i) => sameVerdict(verdict, b.plan.lights[i])) &&
    a.scene.lights.every((light, i) => sameShadows(light, b.scene.lights[i]))
  );
}

const TRANSFORM_FIELDS = ['position', 'rotation', 'scale', 'morphWeights'];
const entitiesIgnoringMoves = entitiesBy(
  ...(Object.keys(createEntity({ id: 'any' })).filter(
    (field) => !TRANSFORM_FIELDS.includes(field),
  ) as (keyof Entity)[]),
);

let kept: Planned | undefined;
let keptInputs: object | undefined;

export function getSteadyPlan(): Planned {
  const now = { scene: getScene(), plan: getPlan() };
  const inputs = {
    ...now.scene,
    entities: entitiesIgnoringMoves(now.scene),
    animation: now.scene.animation.clips,
    plan: now.plan,
  };
  const moving = isDragging() || (useView.getState().playing && useDocument.getState().origin === 'clock');
  if (kept && (shallow(keptInputs, inputs) || (moving && sameVerdicts(kept, now)))) return kept;
  [kept, keptInputs] = [now, inputs];
  return now;
}

/** Like `usePlan`, but dragging a light or the camera renders nothing again until a verdict changes or the drag ends. */
export const useSteadyPlan = (): Planned => useSyncExternalStore(subscribePacedToPlanInputs, getSteadyPlan);
