import { type FormEvent, type ReactNode, useState } from 'react';
import { useReport } from '../../session/report.ts';
import { probeAt, useProbe } from './probe.ts';

const AXES = ['x', 'y'] as const;
const CENTRE = { u: 0.5, v: 0.5 };
type Typed = Partial<Record<(typeof AXES)[number], string>>;

/** The probed pixel, to type in or to step with the arrow keys. */
export function PixelFields(): ReactNode {
  const probe = useProbe(({ result }) => result);
  const point = useProbe(({ clicked }) => clicked) ?? CENTRE;
  const [typed, setTyped] = useState<Typed>({});
  const width = useReport(({ report }) => report?.width ?? 1);
  const height = useReport(({ report }) => report?.height ?? 1);
  const sides = { x: width, y: height };
  const aimed = { x: Math.floor(point.u * width), y: Math.floor(point.v * height) };
  const textOf = (axis: keyof Typed): string => typed[axis] ?? String(probe?.[axis] ?? aimed[axis]);

  function probeTyped({ currentTarget: form }: FormEvent<HTMLFormElement>): void {
    if (!form.checkValidity()) return;
    const [u, v] = AXES.map((axis) => (Number(new FormData(form).get(axis)) + 0.5) / sides[axis]);
    probeAt({ u, v }, { keepLight: true });
  }

  return (
    <form
      className="row"
      aria-label="Pixel"
      onChange={probeTyped}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setTyped({})}
      onSubmit={(event) => {
        event.preventDefault();
        probeTyped(event);
      }}
    >
      {AXES.map((axis) => (
        <label key={axis} className="row">
          <span className="dim">{axis.toUpperCase()}</span>
          <input
            className="input probe-coordinate"
            type="number"
            name={axis}
            required
            min={0}
            max={sides[axis] - 1}
            value={textOf(axis)}
            onChange={({ target }) => setTyped({ ...typed, [axis]: target.value })}
          />
        </label>
      ))}
      <button type="submit" hidden />
    </form>
  );
}
