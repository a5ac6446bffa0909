import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { displayName, formatPercent, type Light, rulesOf, withBiases } from '../../../engine/index.ts';
import { edit, getScene } from '../../editor/document.ts';
import { usePresentation } from '../../editor/rules.ts';
import { useMeasured } from '../../session/measured.ts';
import { Button, EmptyState, Swatch, Table } from '../../ui/index.ts';
import { BiasPlot } from './BiasPlot.tsx';
import { applyOffer, HIGHLIGHTED_TRIALS } from './trials.ts';
import { useTune } from './tune.ts';

export function Biases({ light }: { light: Light | undefined }): ReactNode {
  const { current: tuning, outdated } = useMeasured(useTune((state) => state.tuning));
  const { normalBias, depthBias } = usePresentation().biases;
  if (!light) return <EmptyState title="Nothing to tune">No light has a shadow map.</EmptyState>;
  if ((tuning ?? outdated)?.lightId !== light.id) {
    return (
      <EmptyState title="Find the biases by measurement">
        Too little bias gives acne, and too much detaches shadows. Sweep tries a range of both biases against exact rays
        in this view.
      </EmptyState>
    );
  }
  const offer = tuning && applyOffer(tuning, rulesOf(getScene()).biasSweep(light, 1).current);
  if (!tuning || !offer) {
    return (
      <EmptyState title="The sweep is out of date">The scene or the view has changed since. Sweep again.</EmptyState>
    );
  }
  const { best } = tuning;
  const applied = offer.state === 'applied';
  const apply = (): void => {
    if (!applied) edit(`Tune ${displayName(light)}`, (scene) => withBiases(scene, light.id, best));
  };
  const numbers = [normalBias.label, depthBias.label, 'Acne', 'Detached'].map((title) => ({
    title,
    numeric: true as const,
  }));
  const gain = `Wrong pixels go from ${formatPercent(offer.from.wrong)} to ${formatPercent(best.wrong)}.`;
  return (
    <div className="tune-biases">
      <BiasPlot tuning={tuning} />
      <div className="stack">
        <Table label="Trials" columns={['Biases', ...numbers]}>
          {HIGHLIGHTED_TRIALS.map(({ key, name, color }) => (
            <tr key={key}>
              <th scope="row">
                <span className="row">
                  <Swatch color={color} />
                  {name}
                </span>
              </th>
              <td className="number">{normalBias.format(tuning[key].normalBias, getScene().settings)}</td>
              <td className="number">{depthBias.format(tuning[key].depthBias, getScene().settings)}</td>
              <td className="number">{formatPercent(tuning[key].acne)}</td>
              <td className="number">{formatPercent(tuning[key].detachment)}</td>
            </tr>
          ))}
        </Table>
        <div className="row">
          {offer.state !== 'none' && (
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
            {offer.state === 'none' ? 'No other biases do clearly better in this view.' : gain}
          </span>
        </div>
      </div>
    </div>
  );
}
