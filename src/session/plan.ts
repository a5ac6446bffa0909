import { useSyncExternalStore } from 'react';
import type { StoreApi } from 'zustand';
import {
  type Admission,
  currentAdmission,
  DEFAULT_ASPECT,
  DEFAULT_LIMITS,
  type PlanLimits,
} from '../../engine/index.ts';
import { getScene, useDocument } from '../editor/document.ts';
import { subscribeAfterHold } from '../editor/hold.ts';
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

type Listener = () => void;
type Store = Pick<StoreApi<unknown>, 'subscribe'>;

const planInputsBy =
  (subscribe: (store: Store, listener: Listener) => () => void) =>
  (listener: Listener): (() => void) => {
    const stops = [useDocument, useView, useGpu].map((store) => subscribe(store, listener));
    return () => {
      for (const stop of stops) stop();
    };
  };

/** Calls a listener whenever the scene, the view or the adapter changes. */
export const subscribeToPlanInputs = planInputsBy((store, listener) => store.subscribe(listener));

/** The same for a panel, which waits out a hold. */
export const subscribePanelToPlanInputs = planInputsBy(subscribeAfterHold);

/** The same, throttled while the picture is in motion. An orbit among many lights changes their ranks in every frame. */
export const subscribePacedToPlanInputs = planInputsBy(subscribePaced);

export const usePlan = (): Admission => useSyncExternalStore(subscribePanelToPlanInputs, getPlan);

/** Renders again only when the light gains or loses its maps. */
export function useIsSource(id: string): boolean {
  return useSyncExternalStore(subscribePacedToPlanInputs, () => getPlan().sources.some((source) => source.id === id));
}
