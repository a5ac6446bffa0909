import { Crosshair, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { describeProbe, surfaceFacts } from '../../../engine/index.ts';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { setView, useView } from '../../editor/view.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Badge, Button, EmptyState, IconButton, Progress } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { LightDetails } from './LightDetails.tsx';
import { LightRows } from './LightRows.tsx';
import { PixelFields } from './PixelFields.tsx';
import { chooseProbedLight, clearProbe, shownLight, useProbe } from './probe.ts';
import { PROBE_TOOL } from './tool.ts';
import './probe.css';

function Bar(): ReactNode {
  const { result, status } = useProbe();
  const picking = useView(({ tool }) => tool === PROBE_TOOL.id);
  return (
    <>
      <Button icon={Crosshair} pressed={picking} onClick={() => setView({ tool: picking ? 'move' : PROBE_TOOL.id })}>
        Pick
      </Button>
      <PixelFields />
      <span className="probe-subject row">
        {result && <span className="probe-color" style={{ background: `rgb(${result.shown.join(' ')})` }} />}
        {result && <strong className="truncate">{result.surface?.entity.name ?? 'Background'}</strong>}
        {result && status === 'pending' && <Badge>Updating</Badge>}
        {status === 'out-of-view' && <Badge tone="warning">Out of view</Badge>}
      </span>
      {result && (
        <CopyButton variant="ghost" text={describeProbe(result).join('\n')}>
          Copy
        </CopyButton>
      )}
      <IconButton icon={X} label="Clear the probe" disabled={status === 'off'} onClick={clearProbe} />
    </>
  );
}

function Findings(): ReactNode {
  const state = useProbe();
  const body = useRef<HTMLDivElement>(null);
  const { result, status, error } = state;
  if (status === 'failed') return <EmptyState title="The pixel could not be probed">{error}</EmptyState>;
  if (!result && status === 'pending') {
    return (
      <EmptyState title="Probing">
        <Progress label="Probing" />
      </EmptyState>
    );
  }
  if (!result && status === 'out-of-view') {
    return <EmptyState title="The probed point is out of view">Widen the viewport or zoom out to see it.</EmptyState>;
  }
  if (!result) {
    return (
      <EmptyState icon={Crosshair} title="Why is this pixel lit, or dark?">
        <span>
          Press <kbd>{PROBE_TOOL.key}</kbd> and click the picture, or type a pixel above.
        </span>
      </EmptyState>
    );
  }
  const { surface, lights } = result;
  if (!surface) return <EmptyState title="No surface here">This pixel shows the background.</EmptyState>;

  const light = shownLight(state);
  function onCured(): void {
    // Once cured, the light is no longer the likeliest, and the user should see it change.
    if (light) chooseProbedLight(light.id);
    body.current?.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
  }
  return (
    <div ref={body} className="probe-body">
      <LightRows surface={surface} lights={lights} shown={light} />
      <PanelScroller label="Details">
        {light && <LightDetails light={light} onCured={onCured} />}
        <section aria-label="Surface">
          <h2 className="probe-heading row">Surface</h2>
          <Facts facts={surfaceFacts(result, surface)} />
          {surface.notes.map((note) => (
            <p key={note} className="dim">
              {note}
            </p>
          ))}
        </section>
      </PanelScroller>
    </div>
  );
}

export default function ProbePanel(): ReactNode {
  const pending = useProbe(({ status }) => status === 'pending');
  return (
    <NeedsGpu title="Probing needs a GPU">
      {' '}
      <section className="probe" aria-label="Pixel probe" aria-busy={pending}>
        <PanelFrame bar={<Bar />}>
          <Findings />
        </PanelFrame>
      </section>
    </NeedsGpu>
  );
}
