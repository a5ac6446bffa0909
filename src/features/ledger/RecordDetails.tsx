import type { ReactNode } from 'react';
import { formatBytes, formatTextureSize } from '../../../engine/index.ts';
import { textureName, useLightNames } from '../../session/lightNames.ts';
import { PanelScroller } from '../../ui/PanelFrame.tsx';
import { describeFrames } from './frames.ts';
import { heldBytes, type LedgerRecord } from './ledger.ts';
import { MapBlock, stacked } from './ledgerParts.tsx';

/** The maps of one column, listed from the top of its stack down. */
export function RecordDetails({ record }: { record: LedgerRecord }): ReactNode {
  const nameOf = useLightNames();
  return (
    <PanelScroller label="Ledger details">
      <table className="ledger-maps">
        <caption>
          <span className="row wrap">
            <strong className="grow">{describeFrames(record)}</strong>
            <span>
              {formatBytes(heldBytes(record))} <span className="dim">of {formatBytes(record.budgetBytes)}</span>
            </span>
          </span>
        </caption>
        <tbody>
          {record.waiting.map((lightId) => (
            <tr key={`waiting ${lightId}`}>
              <td />
              <th scope="row">{nameOf(lightId)}</th>
              <td colSpan={3} className="waiting">
                waiting for retirement
              </td>
            </tr>
          ))}
          {stacked(record)
            .reverse()
            .map(({ key, map }) => (
              <tr key={key}>
                <td>
                  <MapBlock map={map} />
                </td>
                <th scope="row">{textureName(map, nameOf)}</th>
                <td className="dim">{map.state}</td>
                <td className="ledger-size dim">{formatTextureSize(map)}</td>
                <td>{formatBytes(map.bytes)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      <p className="ledger-other dim">Other depth memory {formatBytes(record.otherBytes)}</p>
    </PanelScroller>
  );
}
