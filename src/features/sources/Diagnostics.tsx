import { Fragment, type ReactNode } from 'react';
import type { Admission, Scene } from '../../../engine/index.ts';
import { Callout } from '../../ui/index.ts';
import { Remedies } from '../remedies/index.ts';

/** These are about the adapter and not the rules, and the Adapter panel has them. */
const ADAPTER_CODES: string[] = ['cookies-omitted', 'standard-fallback'];

interface DiagnosticsProps {
  scene: Scene;
  plan: Admission;
  onCured(): void;
}

/** What would go wrong in the real engine, and which of its settings are not modelled. */
export function Diagnostics({ scene, plan, onCured }: DiagnosticsProps): ReactNode {
  const shown = plan.diagnostics.filter(({ code }) => !ADAPTER_CODES.includes(code));
  if (shown.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls.
    <section className="source-diagnostics stack" aria-label="Diagnostics" tabIndex={0}>
      {shown.map(({ message, cause, ids }) => (
        <Fragment key={message}>
          <Callout tone="warning">{message}</Callout>
          {cause && <Remedies scene={scene} limits={plan.limits} lightId={ids[0]} cause={cause} onCured={onCured} />}
        </Fragment>
      ))}
    </section>
  );
}
