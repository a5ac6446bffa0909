import { useEffect, useState } from 'react';
import { useReport } from '../session/report.ts';

/** A software adapter compiles for many seconds, and the camera should not wait for that. */
const MAX_WAIT_MS = 2000;

/** False until the first picture is on the screen, or has been awaited for a while since `awaited` became true. */
export function useFirstPictureShown(awaited: boolean): boolean {
  const [shown, setShown] = useState(false);
  const finished = useReport(({ settled }) => shown || settled);
  useEffect(() => {
    if (!awaited) return;
    const timer = setTimeout(() => setShown(true), finished ? 0 : MAX_WAIT_MS);
    return () => clearTimeout(timer);
  }, [awaited, finished]);
  return shown;
}
