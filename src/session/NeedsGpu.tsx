import { MonitorX } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../ui/index.ts';
import { useMissingGpu } from './gpu.ts';

/** Shows its children, unless there is no device to be had. Then it says why, under a title such as "Maps need a GPU". */
export function NeedsGpu({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const missing = useMissingGpu();
  if (!missing) return children;
  return (
    <EmptyState icon={MonitorX} title={title}>
      {missing}
    </EmptyState>
  );
}
