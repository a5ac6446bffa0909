import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { CustomShader, ShaderProblem } from '../../../engine/index.ts';
import { endTyping, useDocument } from '../../state/document.ts';
import { useGpu } from '../../state/gpu.ts';
import { useReport } from '../../state/report.ts';
import { useView } from '../../state/view.ts';
import { Segmented, type Tone } from '../../ui/index.ts';
import { CodeView, PART_TITLES } from './codeView.ts';
import { type ShaderPart, typeInto } from './shaderEdits.ts';

const PARTS: ShaderPart[] = ['source', 'manifest'];
const NO_PROBLEMS: ShaderProblem[] = [];

/** Versions that have been through the compiler, so that a frame that is unsettled for another reason does not count. */
const tried = new WeakSet<CustomShader>();

function useStatus(shader: CustomShader, errors: number): [Tone, string] {
  const hasDevice = useGpu(({ session }) => session !== null);
  const paused = useView((view) => view.paused);
  const done = useReport(({ report, drawn }) => {
    if (report?.settled && drawn?.scene.shaders.includes(shader)) tried.add(shader);
    return tried.has(shader);
  });
  if (!shader.enabled) return ['warning', 'Switched off: its materials are drawn as Classic.'];
  if (!hasDevice) return ['warning', 'Not compiled: there is no device.'];
  if (!done) return ['neutral', paused ? 'Not compiled: frames are paused.' : 'Compiling…'];
  if (errors === 0) return ['success', 'Compiled.'];
  return ['error', `${errors} ${errors > 1 ? 'errors' : 'error'}. The last good version, if any, keeps drawing.`];
}

interface EditorProps {
  shader: CustomShader;
  part: ShaderPart;
  hidden: boolean;
  problems: ShaderProblem[];
  views: Map<ShaderPart, CodeView>;
}

function Editor({ shader, part, hidden, problems, views }: EditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const text = shader[part];
  useEffect(() => {
    const { documentId } = useDocument.getState();
    const onType = (typed: string): void => {
      if (useDocument.getState().documentId === documentId) typeInto(shader.id, part, typed);
    };
    const view = new CodeView({ parent: host.current as HTMLElement, part, text, onType, onLeave: endTyping });
    views.set(part, view);
    return () => view.destroy();
  }, [shader.id, part, views]);
  useEffect(() => views.get(part)?.setText(text), [views, part, text]);
  useEffect(
    () => views.get(part)?.setProblems(problems.filter((problem) => problem.part === part)),
    [views, part, problems],
  );
  return <div ref={host} className="shader-editor" hidden={hidden} />;
}

/** A shader's two texts, with what the compiler says of them. */
export function ShaderCode({ shader }: { shader: CustomShader }): ReactNode {
  const [shown, setShown] = useState<ShaderPart>('source');
  const [views] = useState(() => new Map<ShaderPart, CodeView>());
  const problems = useReport(({ report }) => report?.shaderProblems.get(shader.id) ?? NO_PROBLEMS);
  const [tone, status] = useStatus(shader, problems.length);

  function goTo(problem: ShaderProblem): void {
    // A hidden editor cannot take the focus.
    flushSync(() => setShown(problem.part));
    views.get(problem.part)?.goTo(problem);
  }

  return (
    <>
      {PARTS.map((part) => (
        <Editor key={part} shader={shader} part={part} hidden={part !== shown} problems={problems} views={views} />
      ))}
      {problems.length > 0 && (
        <ul className="shader-problems" aria-label="Shader errors">
          {[...problems.entries()].map(([place, problem]) => (
            <li key={place}>
              <button type="button" onClick={() => goTo(problem)}>
                <strong>
                  {PART_TITLES[problem.part]} line {problem.line}:
                </strong>{' '}
                {problem.message}
              </button>
            </li>
          ))}
        </ul>
      )}
      <div className="shader-status row">
        <Segmented<ShaderPart>
          label="Shader text"
          value={shown}
          options={PARTS.map((value) => ({ value, label: PART_TITLES[value] }))}
          onChange={setShown}
        />
        <span className="truncate" role="status" data-tone={tone}>
          {status}
        </span>
      </div>
    </>
  );
}
