import clsx from 'clsx';
import type { ComponentProps, ComponentType, ReactNode } from 'react';
import { Tooltip } from './Tooltip.tsx';

export type Icon = ComponentType<{ size?: number }>;

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost';
  icon?: Icon;
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function Button({ variant, icon: Glyph, pressed, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={clsx('button', variant, className)} aria-pressed={pressed} {...rest}>
      {Glyph && <Glyph size={14} />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: Icon;
  /** Its accessible name and its tooltip. */
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={shortcut ? `${label} (${shortcut})` : label}>
      <Button variant="ghost" className={clsx('icon-only', className)} aria-label={label} {...rest} />
    </Tooltip>
  );
}
