import type { ReactNode } from 'react';
import {
  type DescriptorRange,
  MAX_ROOT_DWORDS,
  type NativeLayout,
  rootSignature,
  rootSignatureText,
} from '../../../engine/index.ts';
import { Badge, Table } from '../../ui/index.ts';

function registersOf({ base, count, space }: DescriptorRange): string {
  const last = count > 1 ? `–${base[0]}${Number(base.slice(1)) + count - 1}` : '';
  return `${base}${last}${space ? `, space${space}` : ''}`;
}

export function RootSignature({ layout }: { layout: NativeLayout }): ReactNode {
  const parameters = rootSignature(layout);
  const dwords = parameters.reduce((sum, parameter) => sum + parameter.dwords, 0);
  return (
    <>
      <Table label="Root signature" columns={['Root index', 'Parameter', 'Registers', 'Holds']}>
        {[...parameters.entries()].map(([index, { type, ranges, purpose, appended }]) => (
          <tr key={index}>
            <th scope="row" className="mono">
              {index}
            </th>
            <td>{type === 'table' ? 'Table' : `Root ${ranges[0].type}`}</td>
            <td className="mono">{ranges.map(registersOf).join(' · ')}</td>
            <td>
              {purpose} {appended && <Badge tone="success">appended</Badge>}
            </td>
          </tr>
        ))}
      </Table>
      <details>
        <summary>
          As HLSL{' '}
          <span className="dim">
            · {dwords} of {MAX_ROOT_DWORDS} DWORDs
          </span>
        </summary>
        <pre className="mono">{rootSignatureText(parameters)}</pre>
      </details>
    </>
  );
}
