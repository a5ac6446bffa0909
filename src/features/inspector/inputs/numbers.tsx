import { useDrag } from '@use-gesture/react';
import { clamp, createPlugin, type LevaInputProps, useInputContext } from 'leva/plugin';
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { Color } from 'three';
import { isGestureOpen } from '../../../editor/document.ts';
import { readTypedNumber } from '../../../editor/typedNumber.ts';
import { formatNumber, relativeStep, stepped } from '../../../ui/numberText.ts';
import { MAX_BAR_RANGE, type NumberRange } from '../controls.ts';
import { type MaybeMixed, MIXED, MIXED_LABEL } from '../mixed.ts';
import { FieldRow } from './FieldRow.tsx';

// leva's own number input shows two decimals at most, clamps in silence, and writes its rounded text back on blur.

type Settings = NumberRange & { name: string };
type Context = LevaInputProps<MaybeMixed<number> | MaybeMixed<number>[], Settings>;

/** Pixels that a drag travels for one step. */
const PIXELS_A_STEP = { fine: 2, whole: 12 };

interface NumberBoxProps {
  id?: string;
  label: string;
  /** A mixed or null value can only be typed over, since there is no one value to step from. */
  value: MaybeMixed<number> | null;
  digits: number;
  range: NumberRange;
  /** Its place in a vector. */
  axis?: number;
  onChange(value: number | null, axis?: number): void;
  onEditStart(): void;
  onEditEnd(): void;
}

/** Click to type, drag sideways to scrub, or step with the arrow keys. Shift makes steps ten times larger. */
const NumberBox = memo((props: NumberBoxProps): ReactNode => {
  const { id, label, value, digits, range, axis, onChange, onEditStart, onEditEnd } = props;
  const { min, max } = range;
  const [draft, setDraft] = useState<string | null>(null);
  const typing = useRef(false);
  const move = (from: NumberBoxProps['value'], steps: number): void => {
    if (typeof from !== 'number') return;
    const next = clamp(stepped(from, steps, range.step ?? relativeStep(from)), min, max);
    if (next !== value) onChange(next, axis);
  };

  // leva's `useDrag` reads the field's context, and so would render every box of a vector when one changes.
  const bind = useDrag(
    ({ movement: [dx], memo: start, shiftKey, tap, first, last }) => {
      if (first) onEditStart();
      const from: NumberBoxProps['value'] = start ?? value;
      const pixels =
        range.step === 1 && (max - min < 10 || max > MAX_BAR_RANGE) ? PIXELS_A_STEP.whole : PIXELS_A_STEP.fine;
      // Escape closes the gesture while the button is still down.
      if (!tap && !typing.current && isGestureOpen()) move(from, Math.round(dx / pixels) * (shiftKey ? 10 : 1));
      if (last) onEditEnd();
      return from;
    },
    { filterTaps: true, pointer: { keys: false } },
  );

  function commit(): void {
    const clears = draft?.trim() === '' && !!range.none;
    const typed = draft === null || clears || (draft === '' && value === MIXED) ? null : readTypedNumber(label, draft);
    if ((typed !== null || clears) && typed !== value) onChange(typed, axis);
    setDraft(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') commit();
    else if (event.key === 'Escape') setDraft(null);
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      event.preventDefault();
      setDraft(null);
      move(value, (event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1));
    }
  }

  const mixed = value === MIXED;
  const number = typeof value === 'number' ? value : undefined;
  const emptyText = mixed ? MIXED_LABEL : range.none;
  const share = number !== undefined && max - min <= MAX_BAR_RANGE ? (number - min) / (max - min) : 0;
  return (
    <input
      {...bind()}
      id={id}
      className="input number-box"
      style={{ '--fill': `${share * 100}%` } as CSSProperties}
      role="spinbutton"
      aria-label={label}
      aria-valuenow={number}
      aria-valuetext={number === undefined ? emptyText : undefined}
      placeholder={emptyText}
      data-pristine={draft === null || undefined}
      inputMode="decimal"
      autoComplete="off"
      value={draft ?? (number === undefined ? '' : formatNumber(number, digits))}
      onChange={({ target }) => setDraft(target.value)}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => {
        if (typing.current) return;
        // Focus waits for the click, since the press may be the start of a scrub.
        event.preventDefault();
        (document.activeElement as HTMLElement | null)?.blur();
      }}
      onClick={({ currentTarget }) => currentTarget.focus()}
      onFocus={({ target }) => {
        typing.current = true;
        target.select();
      }}
      onBlur={() => {
        typing.current = false;
        commit();
      }}
    />
  );
});

/** Where a mixed channel starts in the picker. Picking that very value fires no event, so it is an unlikely one. */
const UNKNOWN_CHANNEL = 0.37;

/** The browser's picker works in sRGB, and the scene in linear RGB. */
function ColourWell({ rgb }: { rgb: MaybeMixed<number>[] }): ReactNode {
  const { settings, onUpdate, emitOnEditStart, emitOnEditEnd } = useInputContext<Context>();
  const input = useRef<HTMLInputElement>(null);
  // React's onChange is the DOM's input event. The DOM's change event marks the end of the picking.
  useEffect(() => {
    const element = input.current;
    element?.addEventListener('change', emitOnEditEnd);
    return () => element?.removeEventListener('change', emitOnEditEnd);
  }, [emitOnEditEnd]);
  return (
    <input
      ref={input}
      className="colour-well"
      type="color"
      aria-label={`Pick ${settings.name.toLowerCase()}`}
      data-mixed={rgb.includes(MIXED) || undefined}
      value={`#${new Color().fromArray(rgb.map((channel) => (channel === MIXED ? UNKNOWN_CHANNEL : channel))).getHexString()}`}
      onBlur={emitOnEditEnd}
      onChange={({ target, nativeEvent }) => {
        if (nativeEvent.type === 'input') emitOnEditStart();
        onUpdate(new Color(target.value).toArray().map((channel) => Number(channel.toPrecision(3))));
      }}
    />
  );
}

function Numbers(): ReactNode {
  const { id, value, settings, onUpdate, emitOnEditStart, emitOnEditEnd } = useInputContext<Context>();
  const { name, colour } = settings;
  // One function for all values, so that only the box of an axis that has changed renders again.
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  const change = useCallback(
    (next: number | null, axis = 0) =>
      onUpdate(Array.isArray(latest.current) && next !== null ? latest.current.with(axis, next) : next),
    [onUpdate],
  );
  const common = { range: settings, onChange: change, onEditStart: emitOnEditStart, onEditEnd: emitOnEditEnd };
  return (
    <FieldRow>
      <div className="number-boxes">
        {Array.isArray(value) ? (
          [...(colour ? 'RGB' : 'XYZ').slice(0, value.length)].map((axis, index) => (
            <NumberBox
              key={axis}
              label={`${name} ${axis}`}
              value={value[index]}
              digits={colour ? 2 : 4}
              axis={index}
              {...common}
            />
          ))
        ) : (
          <NumberBox id={id} label={name} value={value} digits={7} {...common} />
        )}
        {colour && Array.isArray(value) && <ColourWell rgb={value} />}
      </div>
    </FieldRow>
  );
}

export const numbers = createPlugin({
  component: Numbers,
  normalize: ({ initial, ...settings }: Settings & { initial: unknown }) => ({ value: initial, settings }),
});
