import { useSyncExternalStore } from 'react';
import { shallow } from 'zustand/shallow';
import { DEFAULT_LIMITS, type Plan, type PlanLimits, planShadows } from '../../engine/index.ts';
import { getScene, useDocument } from './document.ts';
import { useGpu } from './gpu.ts';
import { entitiesBy } from './graph.ts';
import { useView } from './view.ts';

/** The limits that the scene is planned with: the profile's, else the adapter's, else the defaults. */
export function getLimits(): PlanLimits {
  const { maxSampledTexturesPerShaderStage, maxTextureDimension2D } =
    useGpu.getState().adapter?.limits ?? DEFAULT_LIMITS;
  return { maxSampledTexturesPerShaderStage, maxTextureDimension2D, ...useView.getState().profile };
}

const plannedEntities = entitiesBy('id', 'name', 'mesh', 'material', 'extraMaterials');
let last: { inputs: unknown[]; plan: Plan } | undefined;

/** The plan of the open scene. It needs no GPU, and stays the same object until something that it reads changes. */
export function getPlan(): Plan {
  const scene = getScene();
  const { settings, lights, camera } = scene;
  const limits = getLimits();
  const rankedFrom = settings.lightPolicy === 'submitted' ? null : camera.position;
  const inputs = [settings, lights, camera.shadows, rankedFrom, plannedEntities(scene), ...Object.values(limits)];
  if (!last || !shallow(inputs, last.inputs)) last = { inputs, plan: planShadows(scene, limits) };
  return last.plan;
}

/** Calls `listener` whenever the scene, the view or the adapter changes. */
export function subscribeToPlanInputs(listener: () => void): () => void {
  const stops = [useDocument.subscribe(listener), useView.subscribe(listener), useGpu.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

export const usePlan = (): Plan => useSyncExternalStore(subscribeToPlanInputs, getPlan);

/** Renders again only when the light gains or loses its maps. */
export function useIsSource(id: string): boolean {
  return useSyncExternalStore(subscribeToPlanInputs, () => getPlan().sources.some((source) => source.id === id));
}
