import { useSyncExternalStore } from 'react';
import {
  type Admission,
  currentAdmission,
  DEFAULT_ASPECT,
  DEFAULT_LIMITS,
  type PlanLimits,
} from '../../engine/index.ts';
import { getScene, useDocument } from '../editor/document.ts';
import { subscribePaced } from '../editor/paced.ts';
import { useView } from '../editor/view.ts';
import { useGpu } from './gpu.ts';

/** The limits that the scene is planned with: the profile's, else the adapter's, else the defaults. */
export function getLimits(): PlanLimits {
  const { maxSampledTexturesPerShaderStage, maxTextureDimension2D } =
    useGpu.getState().adapter?.limits ?? DEFAULT_LIMITS;
  return { maxSampledTexturesPerShaderStage, maxTextureDimension2D, ...useView.getState().profile };
}

/** The picture's width over its height, which under some rules decides the lights that get maps. */
export const getAspect = (): number => useGpu.getState().aspect ?? DEFAULT_ASPECT;

/** The open scene's plan, without its views. It needs no GPU, and stays the same object until a verdict changes. */
export const getPlan = (): Admission => currentAdmission(getScene(), getLimits(), getAspect());

/** Calls `listener` whenever the scene, the view or the adapter changes. */
export function subscribeToPlanInputs(listener: () => void): () => void {
  const stops = [useDocument.subscribe(listener), useView.subscribe(listener), useGpu.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

/** The same, throttled while the picture is in motion. An orbit among many lights changes their ranks in every frame. */
export function subscribePacedToPlanInputs(listener: () => void): () => void {
  const stops = [
    subscribePaced(useDocument, listener),
    subscribePaced(useView, listener),
    subscribePaced(useGpu, listener),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

export const usePlan = (): Admission => useSyncExternalStore(subscribeToPlanInputs, getPlan);

/** Renders again only when the light gains or loses its maps. */
export function useIsSource(id: string): boolean {
  return useSyncExternalStore(subscribePacedToPlanInputs, () => getPlan().sources.some((source) => source.id === id));
}
