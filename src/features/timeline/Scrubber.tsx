import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { setView } from '../../editor/view.ts';
import { useBox } from '../../ui/useBox.ts';

interface ScrubberProps {
  label: string;
  /** Null leaves the playhead at the start, dimmed. */
  value: number | null;
  valueText: string;
  max: number;
  /** What an arrow key adds. With Shift it is ten times as much. */
  keyStep: number;
  /** The spacings that the ruler may have, from the finest. */
  spacings: number[];
  tickLabel(value: number): string;
  /** The part that is drawn lighter. */
  span?: [number, number];
  onChange(value: number): void;
}

const MIN_TICK_PIXELS = 44;
const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** A ruler with a playhead. Moving it pauses playback. */
export function Scrubber(props: ScrubberProps): ReactNode {
  const { label, value, valueText, max, keyStep, spacings, tickLabel, span = [0, max], onChange } = props;
  const [measure, box] = useBox();
  const held = useRef(false);
  const hold = (down: boolean): void => {
    // As during a camera drag, frames may be drafts and measurements wait.
    if (down !== held.current) setView({ navigating: down });
    held.current = down;
  };
  const release = useRef(() => hold(false)).current;
  useEffect(() => release, [release]);

  const move = (to: number): void => {
    setView({ playing: false });
    onChange(to >= max ? max : Math.max(Math.round(to * 1000) / 1000, 0));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move((Math.round((value ?? 0) / keyStep) + ARROWS[event.key] * (event.shiftKey ? 10 : 1)) * keyStep);
  };

  const share = (at: number): string => `${(100 * Math.min(at, max)) / (max || 1)}%`;
  const width = box.width;
  const spacing = spacings.find((each) => (width * each) / max >= MIN_TICK_PIXELS) ?? Infinity;
  // The last label needs room to the right of its tick.
  const count = Math.ceil((max * (1 - MIN_TICK_PIXELS / 1.4 / width)) / spacing) || 0;
  return (
    <div
      ref={measure}
      className="scrubber"
      style={{ '--from': share(span[0]), '--to': share(span[1]) } as CSSProperties}
    >
      {Array.from({ length: count }, (_, i) => i * spacing).map((at) => (
        <span key={at} className="scrubber-tick number" style={{ left: share(at) }} aria-hidden>
          {tickLabel(at)}
        </span>
      ))}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        data-idle={value === null || undefined}
        min={0}
        max={max}
        step="any"
        value={Math.min(value ?? 0, max)}
        onChange={({ target }) => move(target.valueAsNumber)}
        onKeyDown={onKeyDown}
        onPointerDown={() => hold(true)}
        onPointerUp={release}
        onPointerCancel={release}
        onBlur={release}
      />
    </div>
  );
}
