import type { ReactNode } from 'react';
import { displayName, type ShaderProblem } from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { requestFrame } from '../../session/gpu.ts';
import { hlsl, useHlsl } from '../../session/hlsl/compiler.ts';
import { useReport } from '../../session/report.ts';
import { Button, Progress } from '../../ui/index.ts';
import './compilerCard.css';

function tryAgain(): void {
  hlsl.retry();
  requestFrame();
}

/** Why the compiler gave no answer for a shader, after that shader's name. */
function firstFailure(problems: ReadonlyMap<string, ShaderProblem[]> | undefined): string | undefined {
  for (const shader of getScene().shaders) {
    const failure = problems?.get(shader.id)?.find(({ unanswered }) => unanswered);
    if (failure) return `${displayName(shader)}: ${failure.message}`;
  }
}

/** Over the picture: the HLSL compiler's progress with a way to stop it, or why it gave no answer. */
export default function CompilerCard(): ReactNode {
  const { phase, share } = useHlsl();
  const failure = useReport(({ report }) => firstFailure(report?.shaderProblems));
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
