import type { ReactNode } from 'react';
import { useProbe } from './probe.ts';
import './probeCursor.css';

/** Rings the probed pixel in the picture. */
export function ProbeCursor(): ReactNode {
  const probe = useProbe(({ result, status }) => (status === 'current' ? result : null));
  if (!probe) return null;
  const { x, y, width, height } = probe;
  const place = { left: `${((x + 0.5) / width) * 100}%`, top: `${((y + 0.5) / height) * 100}%` };
  return <span className="probe-cursor" style={place} />;
}
