import { Sunrise } from 'lucide-react';
import type { ReactNode } from 'react';
import { nearestHour, sunOf } from '../../../engine/index.ts';
import { runningLanes, setHour, toggleLane, useClock } from '../../editor/clock.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { useView } from '../../editor/view.ts';
import { IconButton } from '../../ui/index.ts';

export function endDay(): void {
  if (useView.getState().playing && runningLanes(getScene(), useClock.getState()).day) toggleLane('day');
  useClock.setState({ clips: true, day: false });
  setHour(null);
}

export function DayButton(): ReactNode {
  const hasSun = useScene((scene) => !!sunOf(scene));
  const swept = useScene(({ animation }) => animation.day.hour !== null);
  if (!hasSun) return null;
  return (
    <IconButton
      icon={Sunrise}
      label="Sweep the sun through a day"
      pressed={swept}
      onClick={() => (swept ? endDay() : setHour(nearestHour(getScene())))}
    />
  );
}
