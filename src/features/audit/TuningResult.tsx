import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  formatBytes,
  formatPercent,
  type LevelTuning,
  type Scene,
  sceneAtHour,
  sceneAtTime,
} from '../../../engine/index.ts';
import { edit, useScene } from '../../editor/document.ts';
import { useMeasured } from '../../session/measured.ts';
import { Button } from '../../ui/index.ts';
import { Sentences } from '../../ui/Sentences.tsx';
import { useAudit } from './audit.ts';

const isApplied = ({ settings, lights }: Scene, { scene }: LevelTuning): boolean =>
  settings === scene.settings && lights.every(({ shadows }, i) => shadows === scene.lights[i]?.shadows);

export function TuningResult(): ReactNode {
  const { current, outdated } = useMeasured(useAudit((state) => state.tuning));
  const applied = useScene((scene) => !!outdated && isApplied(scene, outdated));
  const tuning = current ?? (applied ? outdated : undefined);
  if (!tuning) return null;
  const { scene, changes, views, before, after } = tuning;
  if (changes.length === 0)
    return (
      <p>
        {after.viewsOverTarget > 0
          ? 'No change helps one view without harming another.'
          : 'Every view meets the target already.'}
      </p>
    );
  const bytes = before.peakBytes === after.peakBytes ? 'stay at' : `go from ${formatBytes(before.peakBytes)} to`;
  const apply = (): void => {
    if (!applied) edit('Tune all views', (now) => withTuning(now, scene));
  };
  return (
    <section className="stack" aria-label="Tuning">
      <div className="row">
        <Button
          variant={applied ? 'default' : 'primary'}
          icon={applied ? Check : undefined}
          aria-disabled={applied}
          onClick={apply}
        >
          {applied ? 'Applied' : 'Apply'}
        </Button>
        <span>
          The worst of {views} views goes from {formatPercent(before.wrongPercent)} to{' '}
          {formatPercent(after.wrongPercent)} wrong. Maps {bytes} {formatBytes(after.peakBytes)}.
        </span>
      </div>
      <Sentences label="Changes" items={changes} />
    </section>
  );
}

/** The clock may have moved since, so the tuned lights are first brought to the present moment. */
function withTuning(now: Scene, tuned: Scene): Scene {
  const { time, day } = now.animation;
  return { ...now, settings: tuned.settings, lights: sceneAtHour(sceneAtTime(tuned, time), day.hour).lights };
}
