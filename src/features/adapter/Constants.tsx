import { type ReactNode, useState } from 'react';
import type { DecodedField } from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { useLightNames } from '../../session/lightNames.ts';
import { Badge, Swatch, Table } from '../../ui/index.ts';
import { formatNumber } from '../../ui/numberText.ts';
import type { BindingsViewProps } from './SelectedBindings.tsx';

const COLUMNS = [{ title: 'Offset', numeric: true }, 'Field', 'Type', 'Value'] as const;

interface SectionProps {
  title: string;
  offset: number;
  bytes: number;
  fields: DecodedField[];
  children?: ReactNode;
}

function Section({ title, offset, bytes, fields, children }: SectionProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span className="constants-title">{title}</span> {children}{' '}
        <span className="constants-range dim">
          bytes {offset}–{offset + bytes - 1}
        </span>
      </summary>
      {open && (
        <Table label={title} columns={COLUMNS}>
          {fields.map((field) => (
            <tr key={field.name} className="mono">
              <td className="number dim">{field.offset}</td>
              <th scope="row">{field.name}</th>
              <td className="dim">{field.type}</td>
              <td>{field.values.map((value) => formatNumber(value, 6)).join(', ')}</td>
            </tr>
          ))}
        </Table>
      )}
    </details>
  );
}

/** The shadow extension's constant buffer, from the bytes that were sent to the GPU. */
export function Constants({ bindings: { constants }, subject }: BindingsViewProps): ReactNode {
  const { bytes, header, records } = constants;
  const headerBytes = records.at(0)?.offset ?? bytes;
  const nameOf = useLightNames();
  return (
    <div className="constants">
      <div className="bindings-head row wrap">
        {subject}
        <Badge>b0, space5</Badge>
        <p>
          {records.length > 0 && (
            <span className="dim">
              {headerBytes} + {records.length} × {records[0].bytes} ={' '}
            </span>
          )}
          <strong>{bytes} bytes</strong>
        </p>
      </div>
      <Section title="Header" offset={0} bytes={headerBytes} fields={header} />
      {records.map(({ lightId, ...record }, index) => (
        <Section key={record.offset} title={`Record ${index}`} {...record}>
          {lightId === null ? (
            <span className="dim">Neutral</span>
          ) : (
            <>
              <Swatch color={lightColor(lightId)} /> {nameOf(lightId)}
            </>
          )}
        </Section>
      ))}
    </div>
  );
}
