import type { ReactNode } from 'react';
import type { Difference } from '../../../engine/index.ts';
import { Table } from '../../ui/index.ts';
import './compare.css';

const MAX_ROWS = 200;

export function Differences({
  label,
  names,
  rows,
}: {
  label: string;
  names: [string, string];
  rows: Difference[];
}): ReactNode {
  if (rows.length === 0) return null;
  return (
    <div className="wrap-anywhere compare-differences">
      <Table label={label} columns={[label, ...names]}>
        {[...rows.slice(0, MAX_ROWS).entries()].map(([index, { subject, field, a, b }]) => (
          <tr key={index}>
            <th scope="row">
              <span className="dim">{subject}</span> {field}
            </th>
            <td>{a}</td>
            <td>{b}</td>
          </tr>
        ))}
      </Table>
      {rows.length > MAX_ROWS && (
        <p className="dim pad">And {rows.length - MAX_ROWS} more. The Markdown export lists them all.</p>
      )}
    </div>
  );
}
