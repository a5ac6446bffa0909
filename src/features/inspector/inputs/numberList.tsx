import { createPlugin, type LevaInputProps, useInputContext } from 'leva/plugin';
import { type ReactNode, useState } from 'react';
import { FieldRow } from './FieldRow.tsx';

interface Settings {
  /** What an empty box stands for. */
  none: string;
}

/** Any number of numbers, typed with commas or spaces between them. Empty is null. */
function NumberList(): ReactNode {
  const { id, value, settings, onUpdate } = useInputContext<LevaInputProps<number[] | null, Settings>>();
  const [draft, setDraft] = useState<string | null>(null);
  function commit(): void {
    if (draft !== null) onUpdate(draft.match(/[^\s,[\]]+/g)?.map(Number) ?? null);
    setDraft(null);
  }
  return (
    <FieldRow>
      <input
        id={id}
        className="input text-box"
        autoComplete="off"
        placeholder={settings.none}
        data-pristine={draft === null || undefined}
        value={draft ?? value?.join(', ') ?? ''}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(null))}
      />
    </FieldRow>
  );
}

export const numberList = createPlugin({
  component: NumberList,
  normalize: ({ initial, ...settings }: Settings & { initial: unknown }) => ({ value: initial, settings }),
});
