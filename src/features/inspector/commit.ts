import { reparent } from '../../editor/arrange.ts';
import { edit, editByTyping } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { getSelection } from '../../editor/selection.ts';
import type { Action, Field } from './sections.ts';
import { type Change, type Path, Refusal, type Subject, withField } from './subject.ts';

function apply(subject: Subject, step: string, name: string, path: Path, change: Change, write = edit): boolean {
  try {
    write(step, (scene) => withField(scene, subject, path, change));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify({ id: 'refused-edit', tone: 'info', title: `${name} ${error.message}`, detail: 'It was left as it was.' });
    return false;
  }
}

/** Writes a control's value to the scene, or says why not and returns false. */
export function commitField(subject: Subject, field: Field, value: unknown): boolean {
  const { control, label, path } = field;
  if (control.kind === 'parent') {
    const items = getSelection().filter(({ kind }) => kind === subject.kind);
    return reparent(items, value as string | null);
  }
  const change = field.store?.(value) ?? replacement(field, value);
  return apply(
    subject,
    `Change ${label.toLowerCase()}`,
    label,
    path,
    change,
    control.kind === 'text' ? editByTyping : edit,
  );
}

export function runAction(subject: Subject, { label, path, change }: Action): void {
  apply(subject, label, 'The list', path, change);
}

/** Editing one axis or colour channel of several selected things leaves each its own others, mixed or not. */
function replacement({ value: shown, control }: Field, value: unknown): Change {
  if (control.kind !== 'numbers' || !Array.isArray(shown) || !Array.isArray(value)) return () => value;
  return (old) => (old as number[]).map((own, axis) => (value[axis] === shown[axis] ? own : value[axis]));
}
