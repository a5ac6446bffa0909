import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { displayName, type Light, sceneSchema } from '../../../engine/index.ts';
import { editLight } from '../../state/edits.ts';
import { notify } from '../../state/notices.ts';
import { parseNumber, stepped } from '../inspector/inputs/numberText.ts';

const PRIORITY = sceneSchema.shape.lights.unwrap().element.shape.shadows.unwrap().shape.priority.unwrap();
const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** Type and press Enter, or step with the arrow keys. */
export function PriorityInput({ light }: { light: Light }): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const value = light.shadows.priority;
  const typed = draft === null ? value : parseNumber(draft);

  function commit(priority: number): void {
    setDraft(null);
    if (priority === value) return;
    if (PRIORITY.safeParse(priority).success) {
      editLight('Change priority', light.id, (each) => ({ ...each, shadows: { ...each.shadows, priority } }));
    } else {
      const detail = `A priority is a number from ${PRIORITY.minValue} to ${PRIORITY.maxValue}.`;
      notify({ tone: 'warning', title: `${displayName(light)} keeps its priority of ${value}`, detail });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') commit(typed);
    else if (event.key === 'Escape') setDraft(null);
    else if (event.key in STEPS) {
      event.preventDefault();
      commit(stepped(typed, STEPS[event.key], 1));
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
      onBlur={() => commit(typed)}
    />
  );
}
