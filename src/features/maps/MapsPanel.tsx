import { Grid2x2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { showTab } from '../../editor/layout.ts';
import { NeedsGpu } from '../../session/NeedsGpu.tsx';
import { useSources } from '../../session/sources.ts';
import { Button, EmptyState } from '../../ui/index.ts';
import { Atlas } from './Atlas.tsx';
import { useMaps } from './maps.ts';
import { usePendingReads } from './useLayerRead.ts';
import './maps.css';

const MapViewer = lazy(async () => ({ default: (await import('./MapViewer.tsx')).MapViewer }));

function Content(): ReactNode {
  const sources = useSources();
  const open = useMaps((maps) => maps.open);
  if (!sources) return null;
  if (sources.length === 0) {
    return (
      <EmptyState icon={Grid2x2} title="No shadow maps">
        No light was given one.
        <Button onClick={() => showTab('sources')}>See why</Button>
      </EmptyState>
    );
  }
  // The viewer stays on a source while its map is being replaced, as at a change of quality.
  const source = sources.find(({ lightId }) => lightId === open?.lightId);
  if (!open || !source) return <Atlas sources={sources} />;
  const layer = Math.max(Math.min(open.layer, source.views.length - 1), 0);
  return (
    <Suspense>
      <MapViewer sources={sources} source={source} layer={layer} texel={open.texel} />
    </Suspense>
  );
}

export function MapsPanel(): ReactNode {
  const region = useRef<HTMLElement>(null);
  // Set outside React, since it changes twice in every step of a drag.
  useEffect(() => {
    const show = (count: number): void => region.current?.setAttribute('aria-busy', String(count > 0));
    show(usePendingReads.getState());
    return usePendingReads.subscribe((count, before) => count > 0 !== before > 0 && show(count));
  }, []);
  return (
    <section ref={region} className="maps" aria-label="Shadow maps">
      <NeedsGpu title="Maps need a GPU">
        <Content />
      </NeedsGpu>
    </section>
  );
}
