import { MonitorX } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeFailure, type GpuFailure } from '../session/gpuFailure.ts';
import { retryGpu } from '../session/gpuSession.ts';
import { Button, EmptyState } from '../ui/index.ts';

export function Failure({ failure }: { failure: GpuFailure }): ReactNode {
  const { title, advice } = describeFailure(failure);
  return (
    <div className="viewport-layer viewport-failure" role="alert">
      <EmptyState icon={MonitorX} title={title}>
        <p>{advice}</p>
        <p>Your scene is kept. You can still edit and save it, and the panels still show its plan.</p>
        {failure.code !== 'no-webgpu' && <Button onClick={retryGpu}>Try again</Button>}
      </EmptyState>
    </div>
  );
}
