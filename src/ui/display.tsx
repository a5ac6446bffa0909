import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Icon } from './Button.tsx';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error';

const TONE_ICONS: Record<Tone, Icon> = {
  neutral: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  error: CircleX,
};

interface ToneProps {
  tone?: Tone;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', children }: ToneProps): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** A sentence or two that explains or warns. */
export function Callout({ tone = 'info', children }: ToneProps): ReactNode {
  const Glyph = TONE_ICONS[tone];
  return (
    <div className="callout" data-tone={tone}>
      <Glyph size={14} />
      <div className="grow">{children}</div>
    </div>
  );
}

export function Swatch({ color }: { color: string }): ReactNode {
  return <span className="swatch" style={{ background: color }} />;
}

/** `value` runs from 0 to 1. Without one, the bar only shows that work is going on. */
export function Progress({ label, value }: { label: string; value?: number }): ReactNode {
  return <progress className="progress" aria-label={label} value={value} />;
}

interface TableProps {
  label: string;
  /** Give the cells of a numeric column the class `number` too. */
  columns: readonly (string | { title: string; numeric: true })[];
  /** The body's rows. */
  children: ReactNode;
}

export function Table({ label, columns, children }: TableProps): ReactNode {
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => {
            const { title, numeric } = typeof column === 'string' ? { title: column, numeric: false } : column;
            return (
              <th key={title} scope="col" className={numeric ? 'number' : undefined}>
                {title}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function EmptyState(props: { icon?: Icon; title: string; children?: ReactNode }): ReactNode {
  const { icon: Glyph, title, children } = props;
  return (
    <div className="empty-state">
      {Glyph && <Glyph size={22} />}
      <strong>{title}</strong>
      {children}
    </div>
  );
}
