import type { ReactNode } from 'react';
import { type SettingChoice, valueAt } from '../../engine/index.ts';
import { Select } from '../ui/index.ts';
import { useScene } from './document.ts';
import { editSettingAt } from './edits.ts';

export function useSettingValue({ path }: SettingChoice): string | number {
  return useScene(({ settings }) => valueAt(settings, path) as string | number);
}

/** A list that shows and changes one of the rules' settings. */
export function SettingSelect({ choice, showLabel }: { choice: SettingChoice; showLabel?: boolean }): ReactNode {
  const { label, options, disabled } = choice;
  const value = useSettingValue(choice);
  return (
    <Select {...{ label, showLabel, value, options, disabled }} onChange={(next) => editSettingAt(choice, next)} />
  );
}
