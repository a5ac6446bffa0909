import type { ReactNode } from 'react';
import { requestFrame } from '../../session/gpu.ts';
import { hlsl, useHlsl } from '../../session/hlsl/compiler.ts';
import { useReport } from '../../session/report.ts';
import { Button, Progress } from '../../ui/index.ts';
import './compilerCard.css';

function tryAgain(): void {
  hlsl.retry();
  requestFrame();
}

/** Over the picture: the HLSL compiler's progress with a way to stop it, or why it gave no answer. */
export default function CompilerCard(): ReactNode {
  const { phase, share } = useHlsl();
  const failure = useReport(
    ({ report }) => [...(report?.shaderProblems.values() ?? [])].flat().find(({ unanswered }) => unanswered)?.message,
  );
  if (phase === 'idle' && !failure) return null;
  const downloading = phase === 'loading' && share < 1;
  const work = phase === 'compiling' ? 'Compiling HLSL' : `${downloading ? 'Loading' : 'Starting'} the HLSL compiler`;
  return (
    <section key={phase} className="compiler-card card row" data-phase={phase} aria-label="HLSL compiler">
      <span role="status">{phase === 'idle' ? failure : work}</span>
      {phase !== 'idle' && <Progress label={work} value={downloading ? share : undefined} />}
      {phase === 'idle' ? (
        <Button onClick={tryAgain}>Try again</Button>
      ) : (
        <Button onClick={() => hlsl.stop()}>Stop</Button>
      )}
    </section>
  );
}
