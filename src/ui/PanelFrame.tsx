import type { ReactNode } from 'react';
import './panelFrame.css';

/** A dock's panel with a bar of controls that stays put, above a body that takes the rest. */
export function PanelFrame({ bar, children }: { bar: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="panel-frame">
      {bar && <div className="panel-frame-bar row wrap">{bar}</div>}
      {children}
    </div>
  );
}

/** A body that scrolls, from the keyboard too. */
export function PanelScroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys.
    <section className="panel-scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
