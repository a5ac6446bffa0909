import { type ReactNode, useState } from 'react';
import { notify } from '../../editor/notices.ts';
import { readTypedNumber } from '../../editor/typedNumber.ts';

interface TypedValueProps {
  label: string;
  text: string;
  placeholder?: string;
  min: number;
  max: number;
  /** For text that is no plain number, such as an hour with its minutes. Undefined if it is not of that kind. */
  read?(text: string): number | undefined;
  onFocus?(): void;
  onChange(value: number): void;
}

/** Type and press Enter. */
export function TypedValue({
  label,
  text,
  placeholder,
  min,
  max,
  read,
  onFocus,
  onChange,
}: TypedValueProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);

  function commit(): void {
    setDraft(null);
    if (draft === null) return;
    const value = read?.(draft) ?? readTypedNumber(label, draft);
    if (value === null) return;
    if (value >= min && value <= max) onChange(value);
    else {
      const title = `${label} must be a number from ${min} to ${max}`;
      notify({ id: 'refused-edit', tone: 'info', title, detail: 'It was left as it was.' });
    }
  }

  return (
    <input
      className="input number lane-value"
      aria-label={label}
      data-pristine={draft === null || undefined}
      autoComplete="off"
      inputMode="decimal"
      placeholder={placeholder}
      value={draft ?? text}
      onChange={({ target }) => setDraft(target.value)}
      onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(null))}
      onFocus={({ target }) => {
        onFocus?.();
        target.select();
      }}
      onBlur={commit}
    />
  );
}
