import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { CustomShader, GeneratedKind, Renderer, ShaderProblem } from '../../../engine/index.ts';
import { endTyping } from '../../editor/document.ts';
import { forOpenScene } from '../../editor/sceneStore.ts';
import { useView } from '../../editor/view.ts';
import { useGpu, useMissingGpu } from '../../session/gpu.ts';
import { useReport } from '../../session/report.ts';
import { Segmented, Select, type Tone } from '../../ui/index.ts';
import { CodeView, type SavedEditor } from './codeView.ts';
import { GENERATED_TITLES, GeneratedCode } from './GeneratedCode.tsx';
import { LANGUAGE_TITLES, type Language } from './languages.ts';
import { savedEditor, saveEditor, showBeside, showShaderPart, useShaderEditor } from './shaderEditor.ts';
import { type ShaderPart, typeInto } from './shaderEdits.ts';

const PARTS: ShaderPart[] = ['source', 'manifest'];
const NO_PROBLEMS: ShaderProblem[] = [];
const BESIDE = Object.entries({ none: 'Nothing', ...GENERATED_TITLES }).map(([value, label]) => ({
  value: value as GeneratedKind | 'none',
  label,
}));

const languageOf = (shader: CustomShader, part: ShaderPart): Language => (part === 'source' ? shader.language : part);

/** The renderer that last compiled each version, so that a frame that is unsettled for another reason does not count. */
const compiledBy = new WeakMap<CustomShader, Renderer | undefined>();

function useStatus(shader: CustomShader, errors: number): [Tone, string] {
  const renderer = useGpu(({ session }) => session?.renderer);
  const missing = useMissingGpu();
  const paused = useView((view) => view.paused);
  const done = useReport(({ report, drawn }) => {
    if (report?.settled && drawn?.scene.shaders.includes(shader)) compiledBy.set(shader, renderer);
    return !!renderer && compiledBy.get(shader) === renderer;
  });
  if (!shader.enabled) return ['warning', 'Switched off: its materials are drawn as Classic.'];
  if (missing) return ['warning', `Not compiled. ${missing}`];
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
  const language = languageOf(shader, part);
  useEffect(() => {
    const view = new CodeView({
      parent: host.current as HTMLElement,
      language,
      text,
      saved: savedEditor(shader.id, part),
      onType: forOpenScene((typed: string) => typeInto(shader.id, part, typed)),
      onLeave: endTyping,
      onClose: forOpenScene((editor: SavedEditor) => saveEditor(shader.id, part, editor)),
    });
    views.set(part, view);
    return () => view.destroy();
  }, [shader.id, part, language, views]);
  useEffect(() => views.get(part)?.setText(text), [views, part, text]);
  useEffect(
    () => views.get(part)?.setProblems(problems.filter((problem) => problem.part === part)),
    [views, part, problems],
  );
  return <div ref={host} className="shader-editor" hidden={hidden} />;
}

/** Editors for a shader's source and manifest, with the compiler's errors. */
export function ShaderCode({ shader }: { shader: CustomShader }): ReactNode {
  const shown = useShaderEditor(({ part }) => part);
  const beside = useShaderEditor((editor) => editor.beside);
  const inHlsl = shader.language === 'hlsl';
  const titleOf = (part: ShaderPart): string => LANGUAGE_TITLES[languageOf(shader, part)];
  const [views] = useState(() => new Map<ShaderPart, CodeView>());
  const problems = useReport(({ report }) => report?.shaderProblems.get(shader.id) ?? NO_PROBLEMS);
  const [tone, status] = useStatus(shader, problems.length);

  function goTo(problem: ShaderProblem): void {
    // A hidden editor cannot take the focus.
    flushSync(() => showShaderPart(problem.part));
    views.get(problem.part)?.goTo(problem);
  }

  return (
    <>
      <div className="shader-texts">
        {PARTS.map((part) => (
          <Editor key={part} shader={shader} part={part} hidden={part !== shown} problems={problems} views={views} />
        ))}
        {inHlsl && beside !== 'none' && (
          <GeneratedCode key={beside} shader={shader} kind={beside} errorsListed={problems.length > 0} />
        )}
      </div>
      {problems.length > 0 && (
        <ul className="shader-problems" aria-label="Shader errors">
          {[...problems.entries()].map(([place, problem]) => (
            <li key={place}>
              <button type="button" onClick={() => goTo(problem)}>
                <strong>
                  {titleOf(problem.part)} line {problem.line}:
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
          options={PARTS.map((value) => ({ value, label: titleOf(value) }))}
          onChange={showShaderPart}
        />
        <span role="status" data-tone={tone}>
          {status}
        </span>
        {inHlsl && <Select label="Beside it" showLabel value={beside} options={BESIDE} onChange={showBeside} />}
      </div>
    </>
  );
}
