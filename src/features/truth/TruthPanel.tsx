import clsx from 'clsx';
import { ScanSearch, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import { displayName, formatPercent, percentOf, submittedLights, type Truth } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { Badge, Button, Callout, Checkbox, EmptyState, Progress, Select, Table } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { CauseRow } from './CauseRow.tsx';
import { rankedCauses } from './causes.ts';
import { chooseLight, startTracing, stopTracing } from './tracing.ts';
import { setShowMarks, useTraced, useTruth } from './truth.ts';
import './truth.css';

/** No light's id is empty. */
const ALL_SOURCES = '';

export default function TruthPanel(): ReactNode {
  const [status, showMarks] = useTruth(useShallow((state) => [state.status, state.showMarks] as const));
  const toggle = useRef<HTMLButtonElement>(null);
  const wanted = useTruth(({ traceWanted }) => traceWanted);
  useEffect(() => {
    if (wanted) startTracing();
  }, [wanted]);
  const off = status === 'off';
  const bar = (
    <>
      <Button
        ref={toggle}
        variant={off ? 'primary' : 'default'}
        icon={off ? ScanSearch : Square}
        onClick={off ? startTracing : stopTracing}
      >
        {off ? 'Trace' : status === 'current' ? 'Stop' : 'Cancel'}
      </Button>
      <LightChoice />
      <Checkbox label="Marks" checked={showMarks} onChange={setShowMarks} />
      {!off && status !== 'current' && <Tracing />}
    </>
  );
  return (
    <NeedsGpu title="Tracing needs a GPU">
      <PanelFrame bar={bar}>
        <PanelScroller label="Truth results">
          <Results onCured={() => toggle.current?.focus()} />
        </PanelScroller>
      </PanelFrame>
    </NeedsGpu>
  );
}

function LightChoice(): ReactNode {
  const chosen = useTruth(({ lightId }) => lightId);
  const ids = useScene(useShallow((scene) => submittedLights(scene).map(({ id }) => id)));
  const names = useScene(useShallow((scene) => submittedLights(scene).map(displayName)));
  const options = [
    { value: ALL_SOURCES, label: 'All sources' },
    ...ids.map((value, i) => ({ value, label: names[i] })),
  ];
  return (
    <Select
      label="Light to trace"
      value={chosen ?? ALL_SOURCES}
      options={options}
      onChange={(id) => chooseLight(id || undefined)}
    />
  );
}

function Tracing(): ReactNode {
  const progress = useTruth((state) => (state.status === 'tracing' ? state.progress : undefined));
  return (
    <span className="row grow">
      <span className="dim">{progress === undefined ? 'Waiting' : 'Tracing'}</span>
      <Progress label="Tracing" value={progress ?? 0} />
    </span>
  );
}

function Results({ onCured }: { onCured(): void }): ReactNode {
  const error = useTruth((state) => state.error);
  const { current, outdated } = useTraced();
  const traced = current ?? outdated;
  if (error)
    return (
      <div className="pad" role="alert">
        <Callout tone="error">{error}</Callout>
      </div>
    );
  if (!traced) {
    return (
      <EmptyState title="Compare the shadows with exact rays">
        Trace sends a ray from every pixel to each light, marks the pixels that the maps get wrong, and says why.
      </EmptyState>
    );
  }
  const { truth } = traced;
  if (truth.tested === 0) {
    if (outdated) return null;
    return (
      <EmptyState title="Nothing to compare">
        {truth.lights.length === 0
          ? 'No light has a shadow map. Pick a light above to see the shadows that it would throw.'
          : 'Nothing in this view is both lit and able to receive shadows.'}
      </EmptyState>
    );
  }
  return (
    <div className={clsx('truth-results', outdated && 'dim')} aria-busy={!current}>
      <Summary truth={truth} outdated={!current} />
      <Table label="Causes" columns={['Likely cause', { title: 'Pixels', numeric: true }, 'Meaning', 'Cure']}>
        {rankedCauses(truth).map((cause) => (
          <CauseRow key={cause} traced={traced} cause={cause} outdated={!current} onCured={onCured} />
        ))}
      </Table>
      {truth.warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
    </div>
  );
}

function Summary({ truth, outdated }: { truth: Truth; outdated: boolean }): ReactNode {
  const share = (count: number): string => formatPercent(percentOf(count, truth));
  return (
    <p role="status" className="truth-summary">
      {outdated && <Badge tone="warning">Out of date</Badge>} <strong>{share(truth.wrong)} wrong</strong>{' '}
      <span className="dim">
        of {truth.tested.toLocaleString('en')} pixels: {share(truth.falselyDark)} falsely dark,{' '}
        {share(truth.falselyLit)} falsely lit.
        <span className="truth-meaning"> Another {share(truth.penumbra)} is the filter’s penumbra.</span>
      </span>
    </p>
  );
}
