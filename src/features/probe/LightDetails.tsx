import { ScanSearch } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import {
  formatDepth,
  formatShare,
  lightFacts,
  lookupFacts,
  lookupTitle,
  type MapLookup,
  type ProbedLight,
  probedProblem,
} from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';
import { Facts } from '../../ui/Facts.tsx';
import { Button, Callout, Table } from '../../ui/index.ts';
import { openMap } from '../maps/index.ts';
import { Remedies } from '../remedies/index.ts';
import { traceLight } from '../truth/index.ts';
import { findingTone } from './findingTones.ts';

const numeric = (title: string): { title: string; numeric: true } => ({ title, numeric: true });
const TAP_COLUMNS = ['Texel', ...['Weight', 'Lit', 'Receiver', 'Stored'].map(numeric), 'Caster'];

function Lookup({ lightId, lookup }: { lightId: string; lookup: MapLookup }): ReactNode {
  const { layer, texel, taps, label } = lookup;
  return (
    <section aria-label={label}>
      <div className="probe-heading row">
        <h2 className="grow">{lookupTitle(lookup)}</h2>
        <Button icon={ScanSearch} onClick={() => openMap({ lightId, layer, texel })}>
          Show the texel
        </Button>
      </div>
      <Facts facts={lookupFacts(lookup, getScene().settings)} />
      <details>
        <summary className="dim">Each tap</summary>
        <Table label={`Filter taps in ${label}`} columns={TAP_COLUMNS}>
          {[...taps.entries()].map(([index, tap]) => (
            <tr key={index}>
              <td>{tap.texel.map((value) => value.toFixed(2)).join(', ')}</td>
              <td className="number">{tap.weight.toFixed(3)}</td>
              <td className="number">{formatShare(tap.lit)}</td>
              <td className="number">{formatDepth(tap.receiverDepth)}</td>
              <td className="number">{formatDepth(tap.storedDepth)}</td>
              <td>{tap.caster?.name}</td>
            </tr>
          ))}
        </Table>
      </details>
    </section>
  );
}

interface LightDetailsProps {
  light: ProbedLight;
  /** Called before a cure's button is removed, so that the focus can be moved. */
  onCured(): void;
}

/** One light's finding, its cures, and the numbers behind it. */
export function LightDetails({ light, onCured }: LightDetailsProps): ReactNode {
  const { scene, plan } = useSteadyPlan();
  const problem = useMemo(() => probedProblem(light), [light]);
  return (
    <>
      <div role="status">
        <Callout tone={findingTone(light)}>
          <strong>{light.name}.</strong> {light.explanation}
        </Callout>
      </div>
      <div className="probe-cures row wrap">
        {problem && <Remedies scene={scene} limits={plan.limits} {...problem} onCured={onCured} />}
        {findingTone(light) === 'error' && (
          <div className="cure">
            <Button icon={ScanSearch} onClick={() => traceLight(light.id)}>
              Trace the truth
            </Button>
          </div>
        )}
      </div>
      <div className="probe-numbers">
        {light.lookups.map((lookup) => (
          <Lookup key={lookup.layer} lightId={light.id} lookup={lookup} />
        ))}
        <section aria-label="Light">
          <h2 className="probe-heading row">Light</h2>
          <Facts facts={lightFacts(light, scene.settings)} />
        </section>
      </div>
    </>
  );
}
