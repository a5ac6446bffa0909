import { Tooltip as Radix } from 'radix-ui';
import type { FocusEvent, ReactElement, ReactNode } from 'react';

export const TooltipProvider = Radix.Provider;

/** A closing menu returns the focus to its button. That must not open the tooltip. */
function ignoreMouseFocus(event: FocusEvent): void {
  if (!event.target.matches(':focus-visible')) event.preventDefault();
}

/** Shown on hover and on keyboard focus. The child must pass its props on to a DOM element. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  if (!content) return children;
  return (
    <Radix.Root disableHoverableContent>
      <Radix.Trigger asChild onFocus={ignoreMouseFocus}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="tooltip" side="bottom" sideOffset={5} collisionPadding={6}>
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
