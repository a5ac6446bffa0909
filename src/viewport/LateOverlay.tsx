import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import { useReport } from '../session/report.ts';
import type { Overlay } from './overlay/Overlay.tsx';

/** A software adapter compiles for many seconds, and the camera should not wait for that. */
const MAX_WAIT_MS = 2000;

/**
 * The overlay, from just after the first picture: starting three.js's renderer holds up both the page and the GPU's
 * process. Its code is fetched meanwhile. React would hold a `lazy` component back by 300 ms more, and lose a drag begun then.
 */
export function LateOverlay(props: ComponentProps<typeof Overlay>): ReactNode {
  const { showBoundary } = useErrorBoundary();
  const [loaded, setLoaded] = useState<{ Overlay: typeof Overlay }>();
  const [due, setDue] = useState(false);
  const pictureShown = useReport(({ settled }) => due || settled);
  useEffect(() => void import('./overlay/Overlay.tsx').then(setLoaded, showBoundary), [showBoundary]);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), pictureShown ? 0 : MAX_WAIT_MS);
    return () => clearTimeout(timer);
  }, [pictureShown]);
  return due && loaded && <loaded.Overlay {...props} />;
}
