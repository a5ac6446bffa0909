import { type ReactNode, useState } from 'react';
import { useGpu } from '../../session/gpu.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { Badge, Segmented } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { Bindings } from './Bindings.tsx';
import { Constants } from './Constants.tsx';
import { Limits } from './Limits.tsx';
import { SelectedBindings } from './SelectedBindings.tsx';
import { Tier } from './Tier.tsx';
import './adapter.css';

const PAGES = {
  Tier: <Tier />,
  Bindings: (
    <NeedsGpu title="Bindings need a GPU">
      <SelectedBindings View={Bindings} />
    </NeedsGpu>
  ),
  Constants: (
    <NeedsGpu title="Constants need a GPU">
      <SelectedBindings View={Constants} />
    </NeedsGpu>
  ),
  Limits: <Limits />,
};
type Page = keyof typeof PAGES;
const OPTIONS = (Object.keys(PAGES) as Page[]).map((value) => ({ value, label: value }));

export default function AdapterPanel(): ReactNode {
  const [page, setPage] = useState<Page>('Tier');
  const adapter = useGpu((gpu) => gpu.adapter);
  const name = adapter && (adapter.description || `${adapter.vendor} ${adapter.architecture}`.trim() || 'Unnamed');
  const bar = (
    <>
      <Segmented<Page> label="Adapter details" value={page} options={OPTIONS} onChange={setPage} />
      <span className="adapter-name dim">{name ?? 'No adapter'}</span>
      {adapter?.software && <Badge>Software</Badge>}
    </>
  );
  return (
    <PanelFrame bar={bar}>
      <PanelScroller key={page} label={page}>
        {PAGES[page]}
      </PanelScroller>
    </PanelFrame>
  );
}
