import { Canvas } from '@react-three/fiber';
import { type ComponentType, type ReactNode, Suspense, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { ClickTool } from '../../editor/clickTool.ts';
import { notifyError } from '../../editor/notices.ts';
import { useView } from '../../editor/view.ts';
import type { Size } from '../../session/resolution.ts';
import { CameraShapes } from '../helpers/CameraShapes.tsx';
import { LightShapes } from '../helpers/LightShapes.tsx';
import { SelectionBoxes } from '../helpers/SelectionBoxes.tsx';
import { ShadowBoxLines } from '../helpers/ShadowBoxLines.tsx';
import { BoxHandles } from './BoxHandles.tsx';
import { Controls } from './Controls.tsx';
import { MarkerIcons } from './MarkerIcons.tsx';
import { createOverlayRenderer } from './overlayRenderer.ts';

interface OverlayProps {
  /** In CSS pixels. */
  box: Size;
  helpers: readonly ComponentType[];
  clickTools: readonly ClickTool[];
}

/** What lies over the engine's picture: icons, a transparent three.js canvas, and the surface that takes the pointer. */
export function Overlay({ box, helpers, clickTools }: OverlayProps): ReactNode {
  const [surface, setSurface] = useState<HTMLElement | null>(null);
  // Looking through a light, the picture is not from the overlay's camera.
  const shown = useView(({ showHelpers, lookThrough }) => showHelpers && !lookThrough);
  return (
    <>
      {shown && <MarkerIcons {...box} />}
      <div className="viewport-layer">
        <Canvas
          gl={createOverlayRenderer}
          frameloop="demand"
          flat
          style={{ pointerEvents: 'none' }}
          resize={{ scroll: false }}
        >
          {surface && <Controls element={surface} clickTools={clickTools} />}
          {shown &&
            [...[SelectionBoxes, LightShapes, CameraShapes, ShadowBoxLines, ...helpers].entries()].map(
              ([place, Helper]) => (
                <ErrorBoundary
                  key={place}
                  fallback={null}
                  onError={(error) => notifyError('An outline could not be drawn', error)}
                >
                  <Suspense>
                    <Helper />
                  </Suspense>
                </ErrorBoundary>
              ),
            )}
        </Canvas>
      </div>
      <div className="viewport-layer">{shown && <BoxHandles aspect={box.width / box.height} />}</div>
      <div
        ref={setSurface}
        className="viewport-layer viewport-surface"
        role="application"
        aria-label="Picture. The arrow keys pan, and orbit with Shift."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys.
        tabIndex={0}
      />
    </>
  );
}
