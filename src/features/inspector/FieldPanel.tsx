import { dequal } from 'dequal';
import { LevaPanel, useControls, useCreateStore } from 'leva';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { shallow } from 'zustand/shallow';
import { beginGesture, endGesture, isGestureOpen, useDocument } from '../../editor/document.ts';
import { Tooltip } from '../../ui/index.ts';
import { commitField } from './commit.ts';
import { checkbox, select } from './inputs/choices.tsx';
import { FieldNotes } from './inputs/FieldRow.tsx';
import { image } from './inputs/image.tsx';
import { numberList } from './inputs/numberList.tsx';
import { numbers } from './inputs/numbers.tsx';
import { parent } from './inputs/parent.tsx';
import { text } from './inputs/text.tsx';
import { LEVA_THEME } from './levaTheme.ts';
import type { Field } from './sections.ts';
import type { Subject } from './subject.ts';

type Schema = Parameters<ReturnType<typeof useCreateStore>['getDataFromSchema']>[0];

interface FieldPanelProps {
  subject: Subject;
  fields: Field[];
}

/** An engine's own names, such as `contactHardeningLightSizeUVRatio`, may wrap between their words. */
function withBreaks(name: string): ReactNode[] {
  return [...name.split(/(?<=[a-z.])(?=[A-Z])|(?<=\.)/).entries()].flatMap(([place, word]) =>
    place > 0 ? [<wbr key={place} />, word] : [word],
  );
}

function levaInput({ label: name, hint, control, value }: Field, onChange: (value: unknown) => void): Schema[string] {
  const common = {
    label: (
      <Tooltip content={hint}>
        <span className={hint && 'has-hint'}>{withBreaks(name)}</span>
      </Tooltip>
    ),
    onChange: (next: unknown, _: string, context: { initial: boolean; fromPanel: boolean }) => {
      if (context.fromPanel && !context.initial) onChange(next);
    },
  };
  switch (control.kind) {
    case 'numbers': {
      const onEditStart = (): void => void (isGestureOpen() || beginGesture());
      return numbers({ ...common, ...control, name, initial: value, onEditStart, onEditEnd: endGesture });
    }
    case 'numberList':
      return numberList({ ...common, none: control.none, initial: value });
    case 'image':
      return image({ ...common, ...control, name, initial: value });
    case 'parent':
      return parent({ ...common, initial: value });
    case 'select':
      return select({ ...common, options: control.options, initial: value });
    case 'text':
      return text({ ...common, rows: control.rows, initial: value });
    case 'boolean':
      return checkbox({ ...common, initial: value });
  }
}

/** One leva panel. The scene is the source of truth: leva's store is set from it, and set back if an edit is refused. */
function LevaFields({ subject, fields }: FieldPanelProps): ReactNode {
  const store = useCreateStore();
  const latest = useRef({ subject, fields });

  const inputs = (): Schema =>
    Object.fromEntries(
      fields.map((field, index) => [
        field.id,
        levaInput(field, (value) => {
          const current = latest.current.fields[index];
          if (!commitField(latest.current.subject, current, value)) store.set({ [field.id]: current.value }, false);
          // The next step of a scrub may come before the next render.
          else latest.current.fields = latest.current.fields.with(index, { ...current, value });
        }),
      ]),
    );
  useControls(inputs, { store }, [fields.map(({ label, control }) => [label, control])]);

  useLayoutEffect(() => {
    const show = (): void => {
      latest.current = { subject, fields };
      const changed = fields.filter(({ id, value }) => store.getInput(id) && !shallow(store.get(id), value));
      if (changed.length > 0) store.set(Object.fromEntries(changed.map(({ id, value }) => [id, value])), false);
    };
    show();
    // An edit that is cancelled before the inspector's next render gives it no new fields.
    return useDocument.subscribe(({ scene, origin }, before) => origin === 'undo' && scene !== before.scene && show());
  }, [store, subject, fields]);

  return (
    <FieldNotes value={Object.fromEntries(fields.map(({ id, note }) => [id, note]))}>
      <Panel store={store} />
    </FieldNotes>
  );
}

const Panel = memo(({ store }: { store: ReturnType<typeof useCreateStore> }) => (
  <LevaPanel store={store} theme={LEVA_THEME} titleBar={false} hideCopyButton fill flat />
));

const sameField = (a: Field, b: Field): boolean =>
  shallow(a.value, b.value) && a.label === b.label && a.note === b.note && dequal(a.control, b.control);

/** Give it a key that changes with the list of fields. */
export const FieldPanel = memo(
  LevaFields,
  (a, b) => a.subject === b.subject && a.fields.every((field, index) => sameField(field, b.fields[index])),
);
