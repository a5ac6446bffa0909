import { createPlugin, type LevaInputProps, useInputContext } from 'leva/plugin';
import type { ChangeEvent, KeyboardEvent, ReactNode } from 'react';
import { cancelTyping, endTyping } from '../../../editor/document.ts';
import { type MaybeMixed, MIXED, MIXED_LABEL } from '../mixed.ts';
import { FieldRow } from './FieldRow.tsx';

// leva's own text input holds its text back until it loses the focus, and has no way to cancel.

type TextElement = HTMLInputElement | HTMLTextAreaElement;

interface Settings {
  /** 0 for a single line. */
  rows: number;
}

/** Each key reaches the scene at once. Escape takes back all that was typed. */
function TextBox(): ReactNode {
  const { id, value, settings, onUpdate } = useInputContext<LevaInputProps<MaybeMixed<string>, Settings>>();
  const props = {
    id,
    className: 'input text-box',
    value: value === MIXED ? '' : value,
    placeholder: value === MIXED ? MIXED_LABEL : undefined,
    autoComplete: 'off',
    spellCheck: false,
    // The scene has all of the text, so Ctrl+Z is the scene's undo.
    'data-pristine': true,
    onChange: ({ target }: ChangeEvent<TextElement>) => onUpdate(target.value),
    onFocus: endTyping,
    onBlur: endTyping,
    onKeyDown: ({ key, currentTarget, nativeEvent }: KeyboardEvent<TextElement>) => {
      if (nativeEvent.isComposing) return;
      if (key === 'Enter' && settings.rows === 0) endTyping();
      if (key !== 'Escape') return;
      cancelTyping();
      currentTarget.blur();
    },
  };
  return <FieldRow>{settings.rows > 0 ? <textarea rows={settings.rows} {...props} /> : <input {...props} />}</FieldRow>;
}

export const text = createPlugin({
  component: TextBox,
  normalize: ({ initial, ...settings }: Settings & { initial: unknown }) => ({ value: initial, settings }),
});
