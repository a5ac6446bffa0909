import { type ComponentType, lazy, type ReactNode, Suspense, useCallback, useState } from 'react';
import type { ClickTool } from '../editor/clickTool.ts';
import { useSceneKey } from '../editor/sceneStore.ts';
import { useView } from '../editor/view.ts';
import { useGpu } from '../session/gpu.ts';
import { pictureSize, type Size } from '../session/resolution.ts';
import { Guard } from '../ui/index.ts';
import { Banners } from './Banners.tsx';
import { Busy } from './Busy.tsx';
import { Failure } from './Failure.tsx';
import { LateOverlay } from './LateOverlay.tsx';
import { NotesCard } from './NotesCard.tsx';
import { Picture } from './Picture.tsx';
import { Stats } from './Stats.tsx';
import { ViewportBar } from './ViewportBar.tsx';
import './viewport.css';

const LevelCards = lazy(async () => ({ default: (await import('./LevelCards.tsx')).LevelCards }));

/** A higher device pixel ratio costs time and adds no visible detail. */
const MAX_PIXEL_RATIO = 2;

interface ViewportProps {
  controls: ReactNode;
  overlays: ReactNode;
  helpers: readonly ComponentType[];
  clickTools: readonly ClickTool[];
}

export function Viewport({ controls, overlays, helpers, clickTools }: ViewportProps): ReactNode {
  const failure = useGpu((state) => state.failure);
  const adapter = useGpu((state) => state.adapter);
  const showStats = useView((view) => view.showStats);
  const sceneKey = useSceneKey();
  const [box, setBox] = useState<Size>();
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => setBox(contentRect));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const ratio = Math.min(devicePixelRatio, adapter?.software ? 1 : MAX_PIXEL_RATIO);
  const size = box && pictureSize(box, ratio);
  const stage = size && { width: size.width / ratio, height: size.height / ratio };

  return (
    <section className="pane" aria-label="Viewport">
      <ViewportBar clickTools={clickTools}>{controls}</ViewportBar>
      <div ref={measure} className="viewport-space">
        {failure && <Failure failure={failure} />}
        {!failure && adapter && size && stage && (
          <div className="viewport-stage" style={stage}>
            <Picture {...size} />
            <Guard name="The overlay">
              <LateOverlay box={stage} helpers={helpers} clickTools={clickTools} />
            </Guard>
            <div className="viewport-layer viewport-cards">
              <div className="viewport-top">
                <Suspense>
                  <LevelCards />
                </Suspense>
                <Banners />
                <Busy />
                {overlays}
              </div>
              <div className="viewport-bottom">
                <NotesCard key={sceneKey} />
                {showStats && <Stats />}
              </div>
            </div>
          </div>
        )}
      </div>
    </section>
  );
}
