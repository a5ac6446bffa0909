import { createPlugin, type LevaInputProps, useInputContext } from 'leva/plugin';
import type { ReactNode } from 'react';
import type { Options } from '../controls.ts';
import { type MaybeMixed, MIXED, MIXED_LABEL } from '../mixed.ts';
import { FieldRow } from './FieldRow.tsx';

// leva's own select and checkbox cannot show a mixed value.

interface Settings {
  options: Options;
}

function SelectBox(): ReactNode {
  const { id, value, settings, onUpdate } = useInputContext<LevaInputProps<MaybeMixed<Options[string]>, Settings>>();
  const options = Object.entries(settings.options);
  const chosen = options.findIndex(([, option]) => option === value);
  return (
    <FieldRow>
      <select
        id={id}
        className="input select-box"
        data-mixed={value === MIXED || undefined}
        value={chosen}
        onChange={({ target }) => onUpdate(options[Number(target.value)][1])}
      >
        {chosen < 0 && (
          <option value={chosen} disabled>
            {value === MIXED ? MIXED_LABEL : String(value)}
          </option>
        )}
        {options.map(([label], index) => (
          <option key={label} value={index}>
            {label}
          </option>
        ))}
      </select>
    </FieldRow>
  );
}

function CheckBox(): ReactNode {
  const { id, value, onUpdate } = useInputContext<LevaInputProps<MaybeMixed<boolean>>>();
  return (
    <FieldRow>
      <input
        id={id}
        ref={(input) => {
          if (input) input.indeterminate = value === MIXED;
        }}
        className="check-box"
        type="checkbox"
        checked={value === true}
        onChange={({ target }) => onUpdate(target.checked)}
      />
    </FieldRow>
  );
}

export const select = createPlugin({
  component: SelectBox,
  normalize: ({ initial, ...settings }: Settings & { initial: unknown }) => ({ value: initial, settings }),
});

export const checkbox = createPlugin({
  component: CheckBox,
  normalize: ({ initial }: { initial: unknown }) => ({ value: initial }),
});
