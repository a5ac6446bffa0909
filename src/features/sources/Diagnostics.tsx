import type { ReactNode } from 'react';
import type { Admission } from '../../../engine/index.ts';
import { Callout } from '../../ui/index.ts';

/** These are about the adapter and not the rules, and the Adapter panel has them. */
const ADAPTER_CODES: string[] = ['cookies-omitted', 'standard-fallback'];

/** What would go wrong in the real engine, and which of its settings are not modelled. */
export function Diagnostics({ plan }: { plan: Admission }): ReactNode {
  const shown = plan.diagnostics.filter(({ code }) => !ADAPTER_CODES.includes(code));
  if (shown.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls.
    <section className="source-diagnostics stack" aria-label="Diagnostics" tabIndex={0}>
      {shown.map(({ message }) => (
        <Callout key={message} tone="warning">
          {message}
        </Callout>
      ))}
    </section>
  );
}
