import { useCallback, useEffect, useState } from 'react';
import {
  admitShadows,
  type Difference,
  diffPlans,
  diffSettings,
  type RenderOptions,
  type Variant,
} from '../../../engine/index.ts';
import { useDocument } from '../../editor/document.ts';
import { useView } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { getAspect } from '../../session/plan.ts';
import { stillOptions } from '../../session/stills.ts';
import { type Async, useAsync } from '../../ui/useAsync.ts';
import { type ComparisonChoice, readSides, useComparison } from './comparison.ts';
import type { ScoredPictures } from './drawPair.ts';
import { differInRules, drawPair } from './drawPair.ts';
import { useSnapshots } from './snapshots.ts';

/** Both pictures are drawn again once nothing has changed for this long. */
const DEBOUNCE_MS = 400;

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
        timer = setTimeout(() => setPauses((count) => count + 1), DEBOUNCE_MS);
    };
    const stops = [useDocument.subscribe(changed), useView.subscribe(changed), useSnapshots.subscribe(changed)];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, []);
  return pauses;
}

async function compare(choice: ComparisonChoice): Promise<Comparison> {
  const sides = await readSides(choice);
  const [a, b] = sides;
  const [planA, planB] = sides.map(({ scene, limits }) => admitShadows(scene, limits, getAspect()));
  return {
    sides,
    bytes: [planA.allocatedBytes, planB.allocatedBytes],
    settings: diffSettings(a, b),
    // The bytes are shown separately.
    plan: diffPlans(planA, planB, [...a.scene.lights, ...b.scene.lights]).filter(({ field }) => field !== 'allocated'),
    options: { ...stillOptions(), ...(choice.sameCamera ? {} : { viewCamera: undefined }) },
  };
}

/** The lists come at once; the pictures follow, and are null where there is no GPU or nothing differs. */
export function useComparisonResult(): {
  lists: Async<Comparison>;
  pictures: Async<ScoredPictures | null>;
} {
  const choice = useComparison();
  const pauses = usePauses();
  // A new session follows a device loss, which may have cut the last pictures short.
  const canDraw = useGpu(({ session }) => session !== null);
  // Each pause asks for the sides to be read again.
  const lists = useAsync(useCallback(() => compare(choice), [choice, pauses]));
  const draw = useCallback(
    async (signal: AbortSignal) => {
      if (!lists.value || lists.value.settings.length === 0 || !canDraw) return null;
      const { sides, options } = lists.value;
      return drawPair(sides, options, { signal, trace: differInRules(sides) });
    },
    [lists.value, canDraw],
  );
  return { lists, pictures: useAsync(draw) };
}
