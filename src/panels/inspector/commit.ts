import { reparent } from '../../state/arrange.ts';
import { edit } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import { getSelection } from '../../state/selection.ts';
import type { Action, Field } from './sections.ts';
import { type Change, type Path, Refusal, type Subject, withField } from './subject.ts';

function apply(subject: Subject, step: string, name: string, path: Path, change: Change): boolean {
  try {
    edit(step, (scene) => withField(scene, subject, path, change));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify({ id: 'refused-edit', tone: 'info', title: `${name} ${error.message}`, detail: 'It was left as it was.' });
    return false;
  }
}

/** Writes a control's value to the scene, or says why not and returns false. */
export function commitField(subject: Subject, field: Field, value: unknown): boolean {
  if (field.control.kind === 'parent') {
    reparent(getSelection(), value as string | null);
    return true;
  }
  const change = field.store?.(value) ?? replacement(field, value);
  return apply(subject, `Change ${field.label.toLowerCase()}`, field.label, field.path, change);
}

export function runAction(subject: Subject, { label, path, change }: Action): void {
  apply(subject, label, 'The list', path, change);
}

/** Editing one axis of several selected things leaves each its own other axes. */
function replacement({ value: shown, control }: Field, value: unknown): Change {
  if (!Array.isArray(shown) || !Array.isArray(value) || (control.kind === 'numbers' && control.colour))
    return () => value;
  return (old) => (old as number[]).map((own, axis) => (value[axis] === shown[axis] ? own : value[axis]));
}
