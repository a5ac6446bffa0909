import type { ComponentType, ReactNode } from 'react';
import { Guard } from '../ui/index.ts';

/** Renders one of the registry's lists, each part behind its own error boundary. */
export function Parts({ name, parts }: { name: string; parts: ComponentType[] }): ReactNode {
  return [...parts.entries()].map(([place, Part]) => (
    <Guard key={place} name={name}>
      <Part />
    </Guard>
  ));
}
