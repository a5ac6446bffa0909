import clsx from 'clsx';
import type { ComponentProps, ComponentType, ReactNode } from 'react';
import { Tooltip } from './Tooltip.tsx';

export type Icon = ComponentType<{ size?: number }>;

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost';
  icon?: Icon;
  /** Makes it a toggle. */
  pressed?: boolean;
  /** For a button whose click can bring another like it under the pointer: the second click of a double one does nothing. */
  ignoresDoubleClick?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, icon: Glyph, pressed, ignoresDoubleClick, className, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      className={clsx('button', variant, className)}
      aria-pressed={pressed}
      onClick={(event) => (ignoresDoubleClick && event.detail > 1) || onClick?.(event)}
      {...rest}
    >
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
