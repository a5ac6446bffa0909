import { useCallback, useEffect, useState } from 'react';
import {
  type Difference,
  diffPictures,
  diffPlans,
  diffSettings,
  planShadows,
  type RenderOptions,
  type Variant,
} from '../../../../engine/index.ts';
import { getScene, useDocument } from '../../../state/document.ts';
import { readSide, useComparison } from '../../../state/files/comparison.ts';
import { useSnapshots } from '../../../state/files/snapshots.ts';
import { drawStill, stillOptions } from '../../../state/files/stills.ts';
import { useGpu } from '../../../state/gpu.ts';
import { useView } from '../../../state/view.ts';
import { type Async, useAsync } from '../useAsync.ts';
import type { Pictures } from './PicturePair.tsx';

/** How long the editor must have been left alone before both pictures are drawn again. */
const QUIET_MS = 400;

export interface Comparison {
  sides: Variant[];
  bytes: number[];
  settings: Difference[];
  plan: Difference[];
  options: RenderOptions;
}

/** Counts the pauses that follow a change of scene or view, so that nothing is compared in the middle of a gesture. */
function usePauses(): number {
  const [pauses, setPauses] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const changed = (): void => {
      clearTimeout(timer);
      const { navigating, playing } = useView.getState();
      if (!useDocument.getState().gesture && !navigating && !playing)
        timer = setTimeout(() => setPauses((count) => count + 1), QUIET_MS);
    };
    const stops = [useDocument.subscribe(changed), useView.subscribe(changed), useSnapshots.subscribe(changed)];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, []);
  return pauses;
}

async function compare(ids: string[], sameCamera: boolean): Promise<Comparison> {
  const { camera } = getScene();
  const sides = (await Promise.all(ids.map(readSide))).map(({ scene, limits }) => ({
    limits,
    scene: sameCamera ? { ...scene, camera: { ...camera, shadows: scene.camera.shadows } } : scene,
  }));
  const [a, b] = sides;
  const [planA, planB] = sides.map(({ scene, limits }) => planShadows(scene, limits));
  return {
    sides,
    bytes: [planA.allocatedBytes, planB.allocatedBytes],
    settings: diffSettings(a, b),
    // The bytes are shown apart.
    plan: diffPlans(planA, planB, [...a.scene.lights, ...b.scene.lights]).filter(({ field }) => field !== 'allocated'),
    options: { ...stillOptions(), ...(sameCamera ? {} : { viewCamera: undefined }) },
  };
}

/** The lists come at once; the pictures follow, and are null where there is no GPU or nothing differs. */
export function useComparisonResult(sameCamera: boolean): {
  lists: Async<Comparison>;
  pictures: Async<Pictures | null>;
} {
  const { a, b } = useComparison();
  const pauses = usePauses();
  // A new session follows a device loss, which may have cut the last pictures short.
  const canDraw = useGpu(({ session }) => session !== null);
  // Each pause asks for the sides to be read again.
  const lists = useAsync(useCallback(() => compare([a, b], sameCamera), [a, b, sameCamera, pauses]));
  const draw = useCallback(
    async (signal: AbortSignal) => {
      if (!lists.value || lists.value.settings.length === 0 || !canDraw) return null;
      const { sides, options } = lists.value;
      const [a, b] = await Promise.all(sides.map((side) => drawStill(side, options, signal)));
      return { a, b, difference: diffPictures(a, b) };
    },
    [lists.value, canDraw],
  );
  return { lists, pictures: useAsync(draw) };
}
