import type { ReactNode } from 'react';
import {
  MAX_DIRECT_TEXTURES,
  type MetalEntry,
  metalTables,
  type NativeLayout,
  VERTEX_BUFFERS,
} from '../../../engine/index.ts';
import { Badge, Table } from '../../ui/index.ts';

const TABLE_ORDER: MetalEntry['table'][] = ['buffer', 'texture', 'sampler'];
const keyOf = ({ register, purpose }: MetalEntry): string => register ?? purpose;
const NONE = <span className="dim">none</span>;
const attribute = (entry?: MetalEntry): ReactNode => (entry ? `${entry.table}(${entry.index})` : NONE);

export function MetalTables({ layout }: { layout: NativeLayout }): ReactNode {
  const { vertex, fragment, argumentBuffer } = metalTables(layout, VERTEX_BUFFERS.length);
  const rows = TABLE_ORDER.flatMap((table) => vertex.filter((entry) => entry.table === table));
  return (
    <>
      <Table label="Binding tables" columns={['Register', 'Vertex stage', 'Fragment stage', 'Holds']}>
        {rows.map((entry) => (
          <tr key={keyOf(entry)}>
            <th scope="row" className="mono">
              {entry.register ?? NONE}
            </th>
            <td className="mono">{attribute(entry)}</td>
            <td className="mono">{attribute(fragment.find((each) => keyOf(each) === keyOf(entry)))}</td>
            <td>
              {entry.purpose} {entry.appended && <Badge tone="success">appended</Badge>}
            </td>
          </tr>
        ))}
      </Table>
      {argumentBuffer.length === 0 ? (
        <p className="native-note dim">
          No argument buffer: it takes a material with more than {MAX_DIRECT_TEXTURES} textures, such as Standard.
        </p>
      ) : (
        <Table label="Argument buffer" columns={['Register', 'Argument buffer', 'Holds']}>
          {argumentBuffer.map(({ register, purpose, reserved }, id) => (
            <tr key={register}>
              <th scope="row" className="mono">
                {register}
              </th>
              <td className="mono">id({id})</td>
              <td>
                {purpose} {reserved && <Badge>reserved</Badge>}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
