import { ChevronRight } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Button, type Icon } from './Button.tsx';

/** A closing menu hands the focus back to its button, unless the chosen item has put it somewhere. */
function keepTakenFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}

function Items({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <Radix.Portal>
      <Radix.Content
        className="menu"
        aria-label={label}
        align="start"
        onCloseAutoFocus={keepTakenFocus}
        sideOffset={4}
        collisionPadding={8}
      >
        {children}
      </Radix.Content>
    </Radix.Portal>
  );
}

/** `trigger` is a button, or the text of one. The items are rendered only while the menu is open. */
export function Menu({ trigger, children }: { trigger: string | ReactElement; children: ReactNode }): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>
        {typeof trigger === 'string' ? <Button variant="ghost">{trigger}</Button> : trigger}
      </Radix.Trigger>
      <Items>{children}</Items>
    </Radix.Root>
  );
}

interface ContextMenuProps {
  label: string;
  at: { x: number; y: number };
  onClose(): void;
  children: ReactNode;
}

/** A menu at a point of the page, open for as long as it is rendered. */
export function ContextMenu({ label, at, onClose, children }: ContextMenuProps): ReactNode {
  return (
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Trigger asChild>
          <span aria-hidden style={{ position: 'fixed', left: at.x, top: at.y }} />
        </Radix.Trigger>
      </Radix.Portal>
      <Items label={label}>{children}</Items>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: Icon;
  /** A second, dimmer line. */
  detail?: string;
  shortcut?: string;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Glyph, detail, shortcut, children, ...rest }: MenuItemProps): ReactNode {
  return (
    <Radix.Item className="menu-item" {...rest}>
      {Glyph && <Glyph size={14} />}
      <span className="grow">
        {children}
        {detail && <small className="dim">{detail}</small>}
      </span>
      {shortcut && <span className="dim">{shortcut}</span>}
    </Radix.Item>
  );
}

export function SubMenu({
  label,
  icon: Glyph,
  children,
}: {
  label: string;
  icon?: Icon;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Sub>
      <Radix.SubTrigger className="menu-item">
        {Glyph && <Glyph size={14} />}
        <span className="grow">{label}</span>
        <ChevronRight size={14} />
      </Radix.SubTrigger>
      <Radix.Portal>
        <Radix.SubContent className="menu" sideOffset={6} collisionPadding={8}>
          {children}
        </Radix.SubContent>
      </Radix.Portal>
    </Radix.Sub>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="menu-label dim">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="menu-separator" />;
}
