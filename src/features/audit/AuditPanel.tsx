import { Download, ListChecks, Square, Wrench } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import { type Audit, summarizeAudit } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { useMeasured } from '../../session/measured.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { Badge, Button, Callout, EmptyState, IconButton, Progress, Select } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { setScope, useAudit } from './audit.ts';
import { canStep, runAudit, savePage, tuneAllViews } from './auditing.ts';
import { FindingDetails } from './FindingDetails.tsx';
import { FindingList } from './FindingList.tsx';
import { TuningResult } from './TuningResult.tsx';
import './audit.css';

const VIEW_COUNTS = [12, 50, 200, 800].map((value) => ({ value, label: `${value} views` }));
const MOMENTS = [
  { value: 'now', label: 'This moment' },
  { value: 'clip', label: 'The clip' },
  { value: 'day', label: 'The day' },
] as const;

export default function AuditPanel(): ReactNode {
  const start = useRef<HTMLButtonElement>(null);
  const cancel = useAudit(({ running }) => running?.cancel);
  const error = useAudit((state) => state.error);
  const { current, outdated } = useMeasured(useAudit((state) => state.audit));
  const audit = current ?? outdated;
  const bar = (
    <>
      <Button
        ref={start}
        variant={cancel ? 'default' : 'primary'}
        icon={cancel ? Square : ListChecks}
        onClick={cancel ?? runAudit}
      >
        {cancel ? 'Cancel' : 'Audit'}
      </Button>
      {cancel ? <Working /> : <Scope />}
      {audit && !cancel && (
        <>
          <Button
            icon={Wrench}
            onClick={() => {
              start.current?.focus();
              tuneAllViews();
            }}
          >
            Tune all views
          </Button>
          <IconButton icon={Download} label="Save as a web page" onClick={() => savePage(audit)} />
        </>
      )}
    </>
  );
  return (
    <NeedsGpu title="An audit needs a GPU">
      <PanelFrame bar={bar}>
        {error && (
          <div className="pad" role="alert">
            <Callout tone="error">{error}</Callout>
          </div>
        )}
        {audit ? (
          <Results audit={audit} outdated={!current} onCured={() => start.current?.focus()} />
        ) : (
          <PanelScroller label="Audit results">
            <EmptyState title="Check every room at once">
              Audit looks from the scene’s cameras and from wherever a player could stand, and lists what the shadows
              get wrong.
            </EmptyState>
          </PanelScroller>
        )}
      </PanelFrame>
    </NeedsGpu>
  );
}

function Scope(): ReactNode {
  const { maxViews, over } = useAudit(({ scope }) => scope);
  const possible = useScene(useShallow((scene) => MOMENTS.map(({ value }) => canStep(scene, value))));
  const options = MOMENTS.map((option, i) => ({ ...option, disabled: !possible[i] }));
  return (
    <>
      <Select label="Most views" value={maxViews} options={VIEW_COUNTS} onChange={(to) => setScope({ maxViews: to })} />
      <Select
        label="Moments"
        value={options.find(({ value, disabled }) => value === over && !disabled)?.value ?? 'now'}
        options={options}
        onChange={(to) => setScope({ over: to })}
      />
    </>
  );
}

function Working(): ReactNode {
  const { label = '', progress } = useAudit(({ running }) => running) ?? {};
  return (
    <span className="row grow">
      <span className="dim">{label}</span>
      <Progress label={label} value={progress} />
    </span>
  );
}

function Results({ audit, outdated, onCured }: { audit: Audit; outdated: boolean; onCured(): void }): ReactNode {
  const chosen = useAudit((state) => state.chosen);
  return (
    <div className="audit-results">
      {audit.findings.length > 0 && (
        <PanelScroller label="Findings">
          <FindingList audit={audit} />
        </PanelScroller>
      )}
      <PanelScroller label={chosen ? 'The chosen finding' : 'Audit results'}>
        <div className="stack pad">
          {chosen && <FindingDetails audit={audit} finding={chosen} outdated={outdated} onCured={onCured} />}
          <TuningResult />
          <p role="status" className={chosen ? 'dim' : undefined}>
            {outdated && <Badge tone="warning">Out of date</Badge>} {summarizeAudit(audit)}{' '}
            <span className="dim">
              Judged at {audit.width} × {audit.height}.
              {!chosen && audit.findings.length > 0 && ' Click a finding to go there.'}
            </span>
          </p>
          {audit.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              {warning}
            </Callout>
          ))}
        </div>
      </PanelScroller>
    </div>
  );
}
