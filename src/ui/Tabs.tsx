import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps {
  label: string;
  tabs: readonly { id: string; title: string }[];
  active: string;
  onChange(id: string): void;
  /** Buttons at the end of the bar. */
  actions?: ReactNode;
  /** The active tab's content. */
  children: ReactNode;
}

export function Tabs({ label, tabs, active, onChange, actions, children }: TabsProps): ReactNode {
  return (
    <Radix.Root className="tabs" value={active} onValueChange={onChange}>
      <div className="tabs-bar">
        <Radix.List className="tabs-list" aria-label={label}>
          {tabs.map(({ id, title }) => (
            <Radix.Trigger key={id} className="tab" value={id}>
              {title}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions}
      </div>
      <Radix.Content key={active} className="tab-panel" value={active}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
