import { lazy, type ReactNode, Suspense } from 'react';
import { useTruth } from '../../state/truth.ts';

const Marks = lazy(() => import('./Marks.tsx'));

/** The marks show only while they match the picture. */
export function TruthOverlay(): ReactNode {
  const truth = useTruth(({ status, showMarks, traced }) => status === 'current' && showMarks && traced?.truth);
  return <Suspense>{truth && <Marks truth={truth} />}</Suspense>;
}
