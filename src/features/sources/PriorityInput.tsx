import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { displayName, type Light, sceneSchema } from '../../../engine/index.ts';
import { editLight } from '../../editor/edits.ts';
import { notify } from '../../editor/notices.ts';
import { readTypedNumber } from '../../editor/typedNumber.ts';
import { stepped } from '../../ui/numberText.ts';

const PRIORITY = sceneSchema.shape.lights.unwrap().element.shape.shadows.unwrap().shape.priority.unwrap();
const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** Type and press Enter, or step with the arrow keys. */
export function PriorityInput({ light }: { light: Light }): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const value = light.shadows.priority;

  function commit(steps = 0): void {
    setDraft(null);
    const typed = draft === null ? value : readTypedNumber('Priority', draft);
    if (typed === null) return;
    const priority = steps === 0 ? typed : stepped(typed, steps, 1);
    if (priority === value) return;
    if (PRIORITY.safeParse(priority).success) {
      editLight('Change priority', light.id, (each) => ({ ...each, shadows: { ...each.shadows, priority } }));
    } else {
      const detail = `A priority is a number from ${PRIORITY.minValue} to ${PRIORITY.maxValue}.`;
      notify({ tone: 'warning', title: `${displayName(light)} keeps its priority of ${value}`, detail });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') commit();
    else if (event.key === 'Escape') setDraft(null);
    else if (event.key in STEPS) {
      event.preventDefault();
      commit(STEPS[event.key]);
    }
  }

  return (
    <input
      className="input priority-input"
      role="spinbutton"
      aria-label={`Priority of ${displayName(light)}`}
      aria-valuenow={value}
      data-pristine={draft === null || undefined}
      autoComplete="off"
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => target.select()}
      onBlur={() => commit()}
    />
  );
}
