import type { ReactNode } from 'react';
import type { MapLayerId, Vec2 } from '../../../engine/index.ts';
import { useProbe } from '../probe/index.ts';

interface ProbeMarkProps extends MapLayerId {
  corner: Vec2;
  scale: number;
}

/** Taps are shown once a texel is this many pixels wide. */
const TAPS_FROM_PIXELS = 6;

/** Marks the probe's texel in a layer; close up, its exact place and each filter tap too. */
export function ProbeMark({ lightId, layer, corner, scale }: ProbeMarkProps): ReactNode {
  const lookup = useProbe(({ result, status }) =>
    status === 'current'
      ? result?.lights.find(({ id }) => id === lightId)?.lookups.find((each) => each.layer === layer)
      : undefined,
  );
  if (!lookup) return null;
  const place = (texel: Vec2): number[] => texel.map((value, axis) => (value - corner[axis]) / scale);
  const [x, y] = place(lookup.texel);
  if (scale * TAPS_FROM_PIXELS > 1) return <circle className="probe-texel" cx={x} cy={y} r={4} />;

  const [left, top] = place([lookup.stored.x, lookup.stored.y]);
  return (
    <>
      <rect className="probe-texel" x={left} y={top} width={1 / scale} height={1 / scale} />
      {[...lookup.taps.entries()].map(([index, { texel, lit }]) => {
        const [cx, cy] = place(texel);
        const fill = `color-mix(in srgb, var(--warning) ${lit * 100}%, black)`;
        return <circle key={index} className="probe-tap" cx={cx} cy={cy} r={3.5} style={{ fill }} />;
      })}
      <path className="probe-texel" d={`M${x - 4} ${y}h8M${x} ${y - 4}v8`} />
    </>
  );
}
