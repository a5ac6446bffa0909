import type { ReactNode } from 'react';
import { useDocument } from '../editor/document.ts';
import { useView } from '../editor/view.ts';
import { useReport } from '../session/report.ts';

/** Shown while the picture is out of date, except during a drag, playback or a pause. */
export function Busy(): ReactNode {
  const first = useReport(({ timing }) => timing === null);
  const dragging = useDocument(({ gesture }) => gesture !== null);
  const held = useView(({ navigating, playing, paused }) => navigating || playing || paused);
  const behind = useReport(({ settled }) => !settled && !dragging && !held);
  if (!behind) return null;
  return <p className="viewport-busy card dim">{first ? 'Preparing the first picture…' : 'Drawing…'}</p>;
}
