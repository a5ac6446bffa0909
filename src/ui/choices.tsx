import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { Tooltip } from './Tooltip.tsx';

export interface Option<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface ChoiceProps<Value, Item = Option<Value>> {
  /** The accessible name. */
  label: string;
  value: Value;
  options: readonly Item[];
  onChange(value: Value): void;
  disabled?: boolean;
}

export function Select<Value extends string | number>(props: ChoiceProps<Value> & { showLabel?: boolean }): ReactNode {
  const { label, showLabel, value, options, onChange, disabled } = props;
  return (
    <label className="row">
      {showLabel && <span className="dim">{label}</span>}
      <select
        className="input"
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={({ target }) => onChange(options[target.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segmented<Value extends string | number>(
  props: ChoiceProps<Value, Option<Value> & { hint?: ReactNode }>,
): ReactNode {
  const { label, value, options, onChange, disabled } = props;
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      disabled={disabled}
      value={String(options.findIndex((option) => option.value === value))}
      onValueChange={(index) => onChange(options[Number(index)].value)}
    >
      {options.map((option, index) => (
        <Tooltip key={option.value} content={option.hint}>
          <RadioGroup.Item className="button" value={String(index)} disabled={option.disabled}>
            {option.label}
          </RadioGroup.Item>
        </Tooltip>
      ))}
    </RadioGroup.Root>
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
}

export function Checkbox({ label, checked, onChange, disabled }: CheckboxProps): ReactNode {
  return (
    <label className="row">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}
