import { SlidersHorizontal, Square, WandSparkles, Waves } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/shallow';
import { displayName, type Light } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { useMissingGpu } from '../../session/gpu.ts';
import { useMeasured } from '../../session/measured.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { usePlan } from '../../session/plan.ts';
import { Button, Callout, Progress, Segmented, Select } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { AutoTune } from './AutoTune.tsx';
import { Biases } from './Biases.tsx';
import { runAutoTune, scoreShimmer, sweepBiases } from './measuring.ts';
import { Remedies } from './Remedies.tsx';
import type { TuneState } from './tune.ts';
import { chooseTunedLight, showTunePart, useTune } from './tune.ts';
import './tune.css';

const PARTS = [
  { value: 'biases', label: 'Biases' },
  { value: 'auto', label: 'Auto' },
  { value: 'remedies', label: 'Remedies' },
] as const;

const MEASUREMENTS = {
  biases: { run: sweepBiases, icon: SlidersHorizontal, children: 'Sweep' },
  auto: { run: runAutoTune, icon: WandSparkles, children: 'Auto-tune' },
  remedies: { run: scoreShimmer, icon: Waves, children: 'Measure shimmer' },
};

export default function TunePanel(): ReactNode {
  const { part, lightId, sweepWanted } = useTune(useShallow(({ running, ...rest }) => rest));
  const error = useMeasured(useTune((state) => state.error)).current;
  const { sources } = usePlan();
  const lights = useScene(
    useShallow((scene) => sources.flatMap(({ id }) => scene.lights.find((light) => light.id === id) ?? [])),
  );
  // Only cascades follow the camera, so only they can shimmer.
  const choices = part !== 'remedies' ? lights : lights.filter(({ type }) => type === 'directional');
  const light = choices.find(({ id }) => id === lightId) ?? choices.at(0);
  useEffect(() => {
    if (sweepWanted && lightId !== null) sweepBiases(lightId);
  }, [sweepWanted, lightId]);

  const bar = (
    <>
      <Segmented label="What to tune" value={part} options={PARTS} onChange={showTunePart} />
      {light && (
        <Select
          label="Light to tune"
          value={light.id}
          options={choices.map((choice) => ({ value: choice.id, label: displayName(choice) }))}
          onChange={chooseTunedLight}
        />
      )}
      <Measure light={light} part={part} />
    </>
  );
  return (
    <PanelFrame bar={bar}>
      <PanelScroller label="Tuning">
        {error && (
          <div className="pad" role="alert">
            <Callout tone="error">{error}</Callout>
          </div>
        )}
        {part === 'biases' && <NeedsGpu title="Sweeping needs a GPU">{!error && <Biases light={light} />}</NeedsGpu>}
        {part === 'auto' && (
          <NeedsGpu title="Auto-tune needs a GPU">
            <AutoTune />
          </NeedsGpu>
        )}
        {part === 'remedies' && <Remedies light={light} />}
      </PanelScroller>
    </PanelFrame>
  );
}

/** One button starts and cancels, so that it keeps the focus. */
function Measure({ light, part }: { light: Light | undefined; part: TuneState['part'] }): ReactNode {
  const running = useTune((state) => state.running);
  const failed = useMissingGpu() !== null;
  const { run, ...idle } = MEASUREMENTS[part];
  const start = (): void => light && run(light.id);

  const cancel = { icon: Square, children: 'Cancel', onClick: running?.cancel };
  return (
    <>
      <Button disabled={!running && (!light || failed)} {...(running ? cancel : { ...idle, onClick: start })} />
      {running && !failed && (
        <span className="row grow">
          <Progress label={running.label} value={running.progress} />
        </span>
      )}
    </>
  );
}
