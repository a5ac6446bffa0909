import { X } from 'lucide-react';
import { Dialog as Radix, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './Button.tsx';
import './dialogContent.css';

interface DialogProps {
  title: string;
  onClose(): void;
  width?: number;
  footer?: ReactNode;
  children: ReactNode;
}

/** Modal, and open for as long as it is rendered. */
export function Dialog({ title, onClose, width = 480, footer, children }: DialogProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-backdrop" />
        <Radix.Content className="dialog" style={{ width }} aria-describedby={undefined}>
          <div className="dialog-title row">
            <Radix.Title className="grow">{title}</Radix.Title>
            <Button variant="ghost" className="icon-only" icon={X} aria-label="Close" onClick={onClose} />
          </div>
          <div className="dialog-body stack">{children}</div>
          {footer && <div className="dialog-footer row">{footer}</div>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface PopoverProps {
  label: string;
  trigger: ReactElement;
  side?: 'top' | 'right' | 'bottom' | 'left';
  /** Only for a popover that closes itself. */
  open?: boolean;
  onOpenChange?(open: boolean): void;
  children: ReactNode;
}

export function Popover({ label, trigger, side, children, ...state }: PopoverProps): ReactNode {
  return (
    <RadixPopover.Root {...state}>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className="popover stack"
          aria-label={label}
          side={side}
          sideOffset={6}
          collisionPadding={8}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
