import type { ReactNode } from 'react';
import type { BindingReport, BoundSlot } from '../../../engine/index.ts';
import { titleOf } from '../../editor/edits.ts';
import { Badge, Table, type Tone } from '../../ui/index.ts';
import type { BindingsViewProps } from './SelectedBindings.tsx';

const STATES: BoundSlot['state'][] = ['real', 'neutral', 'reserved'];
const STATE_TONES: Record<BoundSlot['state'], Tone> = { real: 'success', neutral: 'info', reserved: 'neutral' };
const COLUMNS = ['Register', { title: 'Group', numeric: true }, { title: 'Binding', numeric: true }, 'State'] as const;

const keyOf = ({ group, binding }: BoundSlot): string => `${group}.${binding}`;

function drawnAs({ material, manifest }: BindingReport): string {
  if (!manifest) return titleOf(material);
  return `Custom, ${manifest.mode}, ${manifest.multiLightShadows ? 'all sources' : 'primary source only'}`;
}

function SlotTable({ label, slots }: { label: string; slots: BoundSlot[] }): ReactNode {
  return (
    <Table label={label} columns={[...COLUMNS, label]}>
      {slots.map((slot) => (
        <tr key={keyOf(slot)}>
          <th scope="row" className="mono" title={`In WGSL: ${slot.name}`}>
            {slot.register}
          </th>
          <td className="number">{slot.group}</td>
          <td className="number">{slot.binding}</td>
          <td>
            <Badge tone={STATE_TONES[slot.state]}>{slot.state}</Badge>
          </td>
          <td>
            {slot.purpose}
            {slot.content && <span className="dim"> · {slot.content}</span>}
          </td>
        </tr>
      ))}
    </Table>
  );
}

/** Every slot of the pipeline layout that draws a material. The textures add up against the limit. */
export function Slots({ bindings, subject }: BindingsViewProps): ReactNode {
  const { slots, sampledTextures, textureLimit } = bindings;
  // The shadow extension is the last group, and the one that is looked for first.
  const textures = slots.filter(({ kind }) => kind === 'texture').sort((a, b) => b.group - a.group);
  const counts = STATES.map((state) => `${textures.filter((slot) => slot.state === state).length} ${state}`);
  return (
    <div className="bindings">
      <div className="bindings-head row wrap">
        {subject}
        <Badge>{drawnAs(bindings)}</Badge>
        <p>
          <span className="dim">{counts.join(' + ')} =</span>{' '}
          <strong>
            {sampledTextures} of {textureLimit}
          </strong>{' '}
          <span className="dim">textures</span>
        </p>
      </div>
      <div className="slot-strip" aria-hidden>
        {textures.map((slot) => (
          <span key={keyOf(slot)} data-tone={STATE_TONES[slot.state]} title={`${slot.register}: ${slot.state}`} />
        ))}
        {textureLimit > sampledTextures && <i style={{ flexGrow: Math.min(textureLimit - sampledTextures, 64) }} />}
      </div>
      <SlotTable label="Sampled textures" slots={textures} />
      <SlotTable label="Buffers and samplers" slots={slots.filter(({ kind }) => kind !== 'texture')} />
    </div>
  );
}
