import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { displayName, formatMetres, formatPercent, type Light, sameBiases, withBiases } from '../../../engine/index.ts';
import { edit } from '../../state/document.ts';
import { useTune } from '../../state/tune.ts';
import { Button, EmptyState, Swatch, Table } from '../../ui/index.ts';
import { BiasPlot } from './BiasPlot.tsx';
import { LANDMARKS } from './trials.ts';

const COLUMNS = [
  'Biases',
  ...['Normal', 'Depth', 'Acne', 'Detached'].map((title) => ({ title, numeric: true as const })),
];

export function Biases({ light }: { light: Light | undefined }): ReactNode {
  const tuning = useTune((state) => state.tuning);
  if (!light) return <EmptyState title="Nothing to tune">No light has a shadow map.</EmptyState>;
  if (tuning?.lightId !== light.id) {
    return (
      <EmptyState title="Find the biases by measurement">
        Too little bias gives acne, and too much detaches shadows. Sweep tries a range of both biases against exact rays
        in this view.
      </EmptyState>
    );
  }
  const { best, current } = tuning;
  const applied = sameBiases(light.shadows, best);
  const apply = (): void => {
    if (!applied) edit(`Tune ${displayName(light)}`, (scene) => withBiases(scene, light.id, best));
  };
  const gain = `Wrong pixels go from ${formatPercent(current.wrong)} to ${formatPercent(best.wrong)}.`;
  return (
    <div className="tune-biases">
      <BiasPlot tuning={tuning} />
      <div className="stack">
        <Table label="Trials" columns={COLUMNS}>
          {LANDMARKS.map(({ key, name, color }) => (
            <tr key={key}>
              <th scope="row">
                <span className="row">
                  <Swatch color={color} />
                  {name}
                </span>
              </th>
              <td className="number">{tuning[key].normalBias}</td>
              <td className="number">{formatMetres(tuning[key].depthBias)}</td>
              <td className="number">{formatPercent(tuning[key].acne)}</td>
              <td className="number">{formatPercent(tuning[key].detachment)}</td>
            </tr>
          ))}
        </Table>
        <div className="row">
          {best !== current && (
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
            {best.wrong < current.wrong ? gain : 'No other biases do clearly better in this view.'}
          </span>
        </div>
      </div>
    </div>
  );
}
