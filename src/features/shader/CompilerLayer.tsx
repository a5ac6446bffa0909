import { lazy, type ReactNode, Suspense } from 'react';
import { useScene } from '../../editor/document.ts';

const CompilerCard = lazy(() => import('./CompilerCard.tsx'));

/** Loads nothing until the scene has HLSL. */
export function CompilerLayer(): ReactNode {
  const needed = useScene(({ shaders }) => shaders.some(({ language }) => language === 'hlsl'));
  return <Suspense>{needed && <CompilerCard />}</Suspense>;
}
