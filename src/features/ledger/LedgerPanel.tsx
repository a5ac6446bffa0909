import { Eraser, Pause, Play, StepForward } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatBytes } from '../../../engine/index.ts';
import { setView, stepFrame, useView } from '../../editor/view.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { Button, EmptyState, IconButton, Select } from '../../ui/index.ts';
import { PanelFrame } from '../../ui/PanelFrame.tsx';
import { clearLedgerHistory, heldBytes, useLedger } from './ledger.ts';
import { RecordDetails } from './RecordDetails.tsx';
import { Timeline } from './Timeline.tsx';
import './ledger.css';

const HOLDS = [0, 2, 10, 60, 300].map((value) => ({ value, label: value ? `${value} frames` : 'Off' }));

function FrameControls(): ReactNode {
  const paused = useView((view) => view.paused);
  const hold = useView(({ holdRetirementFrames }) => holdRetirementFrames);
  return (
    <>
      <Button className="ledger-pause" icon={paused ? Play : Pause} onClick={() => setView({ paused: !paused })}>
        {paused ? 'Resume' : 'Pause'}
      </Button>
      <IconButton icon={StepForward} label="Step" onClick={stepFrame} />
      <Select
        label="Hold retirement"
        showLabel
        value={hold}
        options={HOLDS}
        onChange={(holdRetirementFrames) => setView({ holdRetirementFrames })}
      />
    </>
  );
}

export function LedgerPanel(): ReactNode {
  const history = useLedger((ledger) => ledger.history);
  /** With none pinned, the details follow the latest frame. */
  const [pinned, setPinned] = useState<number | null>(null);
  const shown = history.find(({ serial }) => serial === pinned) ?? history.at(-1);
  const peak = history.toSorted((a, b) => heldBytes(b) - heldBytes(a)).at(0);
  const bar = (
    <>
      <FrameControls />
      <span className="ledger-history row">
        {peak && (
          <Button variant="ghost" className="ledger-peak" onClick={() => setPinned(peak.serial)}>
            <span className="dim">Peak</span> {formatBytes(heldBytes(peak))}
          </Button>
        )}
        <IconButton icon={Eraser} label="Clear the timeline" onClick={clearLedgerHistory} />
      </span>
    </>
  );
  return (
    <NeedsGpu title="The ledger needs a GPU">
      <PanelFrame bar={bar}>
        {shown ? (
          <div className="ledger">
            <Timeline
              history={history}
              shown={shown}
              onShow={(record) => setPinned(record === history.at(-1) ? null : record.serial)}
            />
            <RecordDetails record={shown} />
          </div>
        ) : (
          <EmptyState title="No frame has been drawn yet" />
        )}
      </PanelFrame>
    </NeedsGpu>
  );
}
