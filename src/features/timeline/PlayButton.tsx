import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Lane, runningLanes, toggleLane, useClock } from '../../editor/clock.ts';
import { useScene } from '../../editor/document.ts';
import { useView } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { IconButton } from '../../ui/index.ts';

export function PlayButton({ lane }: { lane: Lane }): ReactNode {
  const clock = useClock();
  const runs = useScene((scene) => runningLanes(scene, clock)[lane]);
  const playing = useView((view) => view.playing) && runs;
  // Frames drive the clock.
  const canDraw = useGpu(({ session }) => !!session);
  return (
    <IconButton
      icon={playing ? Pause : Play}
      label={`${playing ? 'Pause' : 'Play'} the ${lane === 'day' ? 'day' : 'clip'}`}
      shortcut={runs ? 'K' : undefined}
      disabled={!canDraw}
      onClick={() => toggleLane(lane)}
    />
  );
}
