import { CircleX } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Button } from './Button.tsx';
import { EmptyState } from './display.tsx';

/** Waits for code that loads on demand, and keeps a fault in one part of the editor from taking down the rest. */
export function Guard({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary
      fallbackRender={({ error, resetErrorBoundary }) => (
        <EmptyState icon={CircleX} title={`${name} stopped working`}>
          <p role="alert">{String(error)}</p>
          <Button onClick={resetErrorBoundary}>Try again</Button>
        </EmptyState>
      )}
    >
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
