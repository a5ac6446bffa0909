import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AutoTuning, formatBytes, formatPercent } from '../../../engine/index.ts';
import { edit, useScene } from '../../editor/document.ts';
import { useLightNames } from '../../session/lightNames.ts';
import { useMeasured } from '../../session/measured.ts';
import { Badge, Button, Checkbox, Select, Table } from '../../ui/index.ts';
import { setTuningGoal, useTune } from './tune.ts';

const TARGETS = [0.01, 0.03, 0.1, 0.3, 1, 3].map((value) => ({ value, label: `${value}% wrong` }));
const COVERS = [
  { value: 'view', label: 'This view' },
  { value: 'scene', label: 'The whole scene' },
] as const;
const COLUMNS = ['Light', ...['Wrong before', 'After', 'Map'].map((title) => ({ title, numeric: true as const }))];

function Result({ tuning, applied }: { tuning: AutoTuning; applied: boolean }): ReactNode {
  const { scene, lights, bytesBefore, bytes } = tuning;
  const nameOf = useLightNames();
  if (lights.length === 0) return <p className="dim">Nothing in this view is lit by it and takes shadows.</p>;
  const changes = lights.some(({ mapSize }) => mapSize !== null);
  const apply = (): void => {
    if (!applied) edit('Auto-tune', (now) => ({ ...now, settings: scene.settings, lights: scene.lights }));
  };
  return (
    <>
      <div className="row">
        {changes && (
          <Button
            variant={applied ? 'default' : 'primary'}
            icon={applied ? Check : undefined}
            aria-disabled={applied}
            onClick={apply}
          >
            {applied ? 'Applied' : 'Apply'}
          </Button>
        )}
        <span role="status" className="dim">
          {changes
            ? `Maps go from ${formatBytes(bytesBefore)} to ${formatBytes(bytes)}.`
            : 'No other settings do better.'}
        </span>
      </div>
      <Table label="Tuned lights" columns={COLUMNS}>
        {lights.map(({ lightId, wrongBefore, wrong, mapSize, meetsTarget }) => (
          <tr key={lightId}>
            <th scope="row">
              {nameOf(lightId)} {!meetsTarget && <Badge tone="warning">Misses the target</Badge>}
            </th>
            <td className="number">{formatPercent(wrongBefore)}</td>
            <td className="number">{formatPercent(wrong)}</td>
            <td className="number">{mapSize === null ? 'Unchanged' : `${mapSize}²`}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}

export function AutoTune(): ReactNode {
  const { target, cover, everySource } = useTune((state) => state.goal);
  const { current, outdated } = useMeasured(useTune((state) => state.autoTuning));
  const tuned = (current ?? outdated)?.scene;
  const applied = useScene(({ settings, lights }) => settings === tuned?.settings && lights === tuned.lights);
  const tuning = current ?? (applied ? outdated : undefined);
  return (
    <div className="stack pad">
      <div className="row wrap">
        <Select
          showLabel
          label="Target"
          value={target}
          options={TARGETS}
          onChange={(to) => setTuningGoal({ target: to })}
        />
        <Select
          showLabel
          label="Cover"
          value={cover}
          options={COVERS}
          onChange={(to) => setTuningGoal({ cover: to })}
        />
        <Checkbox label="Every source" checked={everySource} onChange={(on) => setTuningGoal({ everySource: on })} />
      </div>
      {tuning ? (
        <Result tuning={tuning} applied={applied} />
      ) : (
        <p className="dim">
          {outdated
            ? 'The scene or the view has changed since. Auto-tune again.'
            : 'Auto-tune fits a light’s box and planes, sweeps its biases, and picks the smallest map that meets the target.'}
        </p>
      )}
    </div>
  );
}
