import type { ReactNode } from 'react';
import type { BindingReport, BoundSlot } from '../../../engine/index.ts';
import { Badge, Table, type Tone } from '../../ui/index.ts';

const STATES: BoundSlot['state'][] = ['real', 'neutral', 'reserved'];
const STATE_TONES: Record<BoundSlot['state'], Tone> = { real: 'success', neutral: 'info', reserved: 'neutral' };
const COLUMNS = ['Register', { title: 'Group', numeric: true }, { title: 'Binding', numeric: true }, 'State'] as const;

const keyOf = ({ group, binding }: BoundSlot): string => `${group}.${binding}`;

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

/** The textures, added up against the limit. */
export function TextureCount({ bindings }: { bindings: BindingReport }): ReactNode {
  const textures = bindings.slots.filter(({ kind }) => kind === 'texture');
  const counts = STATES.map((state) => `${textures.filter((slot) => slot.state === state).length} ${state}`);
  return (
    <p>
      <span className="dim">{counts.join(' + ')} =</span>{' '}
      <strong>
        {bindings.sampledTextures} of {bindings.textureLimit}
      </strong>{' '}
      <span className="dim">textures</span>
    </p>
  );
}

/** Every slot of the pipeline layout that draws a material. */
export function Slots({ bindings }: { bindings: BindingReport }): ReactNode {
  const { slots, sampledTextures, textureLimit } = bindings;
  // The shadow extension is the last group, and the one that is looked for first.
  const textures = slots.filter(({ kind }) => kind === 'texture').sort((a, b) => b.group - a.group);
  return (
    <>
      <div className="slot-strip" aria-hidden>
        {textures.map((slot) => (
          <span key={keyOf(slot)} data-tone={STATE_TONES[slot.state]} title={`${slot.register}: ${slot.state}`} />
        ))}
        {textureLimit > sampledTextures && <i style={{ flexGrow: Math.min(textureLimit - sampledTextures, 64) }} />}
      </div>
      <SlotTable label="Sampled textures" slots={textures} />
      <SlotTable label="Buffers and samplers" slots={slots.filter(({ kind }) => kind !== 'texture')} />
    </>
  );
}
