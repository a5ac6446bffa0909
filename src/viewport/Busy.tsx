import { type ReactNode, useEffect, useState } from 'react';
import { useDocument } from '../editor/document.ts';
import { useView } from '../editor/view.ts';
import { useReport } from '../session/report.ts';

/** A shorter wait is not worth a card, nor the layout that the card costs. */
const NOTICEABLE_MS = 400;

/** Shown while the picture is out of date, except during a drag, playback or a pause. */
export function Busy(): ReactNode {
  const dragging = useDocument(({ gesture }) => gesture !== null);
  const held = useView(({ navigating, playing, paused }) => navigating || playing || paused);
  const behind = useReport(({ settled }) => !settled && !dragging && !held);
  return behind && <BusyCard />;
}

function BusyCard(): ReactNode {
  const first = useReport(({ timing }) => timing === null);
  const [noticeable, setNoticeable] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNoticeable(true), NOTICEABLE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!noticeable) return null;
  return <p className="viewport-busy card dim">{first ? 'Preparing the first picture…' : 'Drawing…'}</p>;
}
