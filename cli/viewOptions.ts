import { Option } from 'commander';
import { AUDIT_SIZE } from '../engine/analysis/audit/auditLevel.ts';
import { DEFAULT_STEPS, DEFAULT_VIEWS, type ViewOptions } from '../engine/analysis/audit/views.ts';
import { InputError } from '../engine/scene/inputError.ts';
import { type SceneFlags, type Size, unitOption, wholeNumber } from './options.ts';

/** The flags that decide an audit's views. */
export interface ViewFlags extends SceneFlags {
  size?: Size;
  views?: number;
  over?: 'clip' | 'day';
  steps?: number;
}

export function viewOptions(): Option[] {
  return [
    new Option('--views <n>', `the most views at each moment (default: ${DEFAULT_VIEWS})`).argParser(
      wholeNumber(1, 10_000),
    ),
    new Option('--over <what>', 'step through the clip, or through the hours of daylight').choices(['clip', 'day']),
    new Option('--steps <n>', `how many moments --over takes (default: ${DEFAULT_STEPS})`).argParser(
      wholeNumber(1, 1000),
    ),
    unitOption(),
  ];
}

export function chosenViews({ size = AUDIT_SIZE, views, over, steps, time, hour }: ViewFlags): ViewOptions {
  if (steps !== undefined && !over) throw new InputError('--steps needs --over clip or --over day.');
  if (over === 'clip' && time !== undefined) throw new InputError('Give --over clip or --time, not both.');
  if (over === 'day' && hour !== undefined) throw new InputError('Give --over day or --hour, not both.');
  return { ...size, maxViews: views, over, steps };
}
