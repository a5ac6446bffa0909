import { useCallback, useState } from 'react';
import { autoTune, convertScene, type Scene, type Settings, type Variant } from '../../../engine/index.ts';
import { useGpu } from '../../session/gpu.ts';
import { getAspect } from '../../session/plan.ts';
import { stillOptions, tuningSize, withRenderer } from '../../session/stills.ts';
import { type Async, useAsync } from '../../ui/useAsync.ts';
import { drawPair, type ScoredPictures } from '../compare/index.ts';

export interface Converted {
  scene: Scene;
  tuned: boolean;
  /** Before and after. Null where there is no GPU. */
  pictures: ScoredPictures | null;
}

export interface Conversion extends Async<Converted | null> {
  /** Of the tuning, from 0 to 1. */
  progress: number;
}

/**
 * Converts a scene to other rules, tunes it under them, and draws the result. With no `rules`, the value is null.
 * The exported code will meet other views, so maps cover the whole scene and none gets smaller.
 */
export function useConversion(source: Variant, rules: Settings['rules'] | undefined, tune: boolean): Conversion {
  const canDraw = useGpu(({ session }) => session !== null);
  const [progress, setProgress] = useState(0);
  const convert = useCallback(
    async (signal: AbortSignal): Promise<Converted | null> => {
      if (!rules) return null;
      const { limits } = source;
      let scene = convertScene(source.scene, rules, limits, { aspect: getAspect() });
      if (!canDraw) return { scene, tuned: false, pictures: null };
      const onProgress = (done: number): void => void (signal.aborted || setProgress(done));
      onProgress(tune ? 0 : 1);
      if (tune) {
        const options = { ...tuningSize(), cover: 'scene' as const, neverShrink: true, signal, onProgress };
        ({ scene } = await withRenderer(limits, (renderer) => autoTune(renderer, scene, options), signal));
      }
      const { width, height, time } = stillOptions();
      const pictures = await drawPair([source, { scene, limits }], { width, height, time }, { signal, trace: true });
      return { scene, tuned: tune, pictures };
    },
    [source, rules, tune, canDraw],
  );
  return { ...useAsync(convert), progress };
}
