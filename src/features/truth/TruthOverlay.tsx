import { lazy, type ReactNode, Suspense } from 'react';
import { useTraced, useTruth } from './truth.ts';

const Marks = lazy(() => import('./Marks.tsx'));

/** The marks show only while they match the picture. */
export function TruthOverlay(): ReactNode {
  const { current } = useTraced();
  const shown = useTruth(({ showMarks }) => showMarks);
  return <Suspense>{shown && current && <Marks truth={current.truth} />}</Suspense>;
}
