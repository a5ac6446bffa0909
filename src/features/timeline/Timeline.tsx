import { lazy, type ReactNode } from 'react';
import { sunOf } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import './timeline.css';

const ClipLane = lazy(() => import('./ClipLane.tsx'));
const DayLane = lazy(() => import('./DayLane.tsx'));

/** The strip below the picture. It takes no room while the scene has no clips and no sweep of the sun. */
export function Timeline(): ReactNode {
  const hasClips = useScene(({ animation }) => animation.clips.length > 0);
  const hasDay = useScene((scene) => scene.animation.day.hour !== null && !!sunOf(scene));
  if (!hasClips && !hasDay) return null;
  return (
    <section className="lanes" aria-label="Timeline">
      {hasClips && <ClipLane />}
      {hasDay && <DayLane />}
    </section>
  );
}
