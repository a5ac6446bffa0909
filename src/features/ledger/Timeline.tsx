import clsx from 'clsx';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react';
import { formatBytes, MIB } from '../../../engine/index.ts';
import { describeFrames } from './frames.ts';
import { heldBytes, type LedgerRecord } from './ledger.ts';
import { MapBlock, stacked } from './ledgerParts.tsx';

const FRAME_WIDTH = 22;

interface TimelineProps {
  history: LedgerRecord[];
  shown: LedgerRecord;
  onShow(record: LedgerRecord): void;
}

/** The top of the axis: a power of two, so that small maps are not lost under a large budget. */
const axisTop = (history: LedgerRecord[]): number =>
  2 ** Math.ceil(Math.log2(Math.max(MIB, ...history.map(heldBytes))));

const percentOf = (bytes: number, top: number): string => `${(100 * bytes) / top}%`;

const Stack = memo(function Stack({ record, top }: { record: LedgerRecord; top: number }): ReactNode {
  return (
    <>
      <div className="timeline-stack">
        {stacked(record).map(({ key, map }) => (
          <MapBlock key={key} map={map} style={{ height: percentOf(map.bytes, top) }} />
        ))}
        {record.budgetBytes <= top && (
          <span className="timeline-budget" style={{ bottom: percentOf(record.budgetBytes, top) }} />
        )}
      </div>
      <span className={clsx('timeline-frame', record.waiting.length > 0 && 'waiting')}>{record.frame}</span>
    </>
  );
});

/** One column for each run of frames with the same ledger. Widths are logarithmic, so that a drag does not scroll the peaks away. */
export function Timeline({ history, shown, onShow }: TimelineProps): ReactNode {
  const top = axisTop(history);
  const at = history.indexOf(shown);
  const columns = useRef<HTMLDivElement>(null);
  useEffect(() => {
    columns.current?.children[history.indexOf(shown)].scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [history, shown]);

  function onKeyDown(event: KeyboardEvent): void {
    const places: Record<string, number> = {
      ...{ ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1 },
      ...{ Home: 0, End: history.length - 1 },
    };
    if (!(event.key in places)) return;
    event.preventDefault();
    onShow(history[places[event.key]] ?? shown);
  }

  return (
    <div className="timeline">
      <div className="timeline-axis dim" aria-hidden>
        <span>{formatBytes(top)}</span>
        <span>{formatBytes(top / 2)}</span>
        <span>0</span>
      </div>
      <div
        ref={columns}
        className="timeline-columns"
        role="slider"
        aria-label="Ledger timeline"
        aria-valuemin={0}
        aria-valuemax={history.length - 1}
        aria-valuenow={at}
        aria-valuetext={`${describeFrames(shown)}: ${formatBytes(heldBytes(shown))}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {history.map((record) => (
          <div
            key={record.serial}
            className={clsx('timeline-column', record === shown && 'shown')}
            style={{ minWidth: FRAME_WIDTH * (1 + Math.log10(record.frames ?? 10)) }}
            onPointerDown={() => onShow(record)}
          >
            <Stack record={record} top={top} />
          </div>
        ))}
      </div>
    </div>
  );
}
