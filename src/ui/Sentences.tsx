import type { ReactNode } from 'react';

export function Sentences({ label, items }: { label: string; items: readonly string[] }): ReactNode {
  return (
    <ul className="sentences" aria-label={label}>
      {[...new Set(items)].map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}
