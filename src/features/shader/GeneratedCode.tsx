import { type ReactNode, useCallback, useEffect, useRef } from 'react';
import {
  type CustomShader,
  type GeneratedKind,
  generatedSource,
  rulesOf,
  TEXTURES_NEEDED,
} from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { useGpu } from '../../session/gpu.ts';
import { hlsl, useHlsl } from '../../session/hlsl/compiler.ts';
import { useAsync } from '../../ui/useAsync.ts';
import { createReader, replaceText } from './codeView.ts';

export const GENERATED_TITLES: Record<GeneratedKind, string> = {
  wgsl: 'Generated WGSL',
  metal: 'Generated Metal',
  includes: 'Includes',
};

function Reader({ kind, text }: { kind: GeneratedKind; text: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<ReturnType<typeof createReader>>(null);
  useEffect(() => {
    const reader = createReader(host.current as HTMLElement, kind === 'wgsl' ? 'wgsl' : 'hlsl', GENERATED_TITLES[kind]);
    view.current = reader;
    return () => reader.destroy();
  }, [kind]);
  useEffect(() => void (view.current && replaceText(view.current, text)), [text]);
  return <div ref={host} className="shader-editor" />;
}

interface GeneratedCodeProps {
  shader: CustomShader;
  kind: GeneratedKind;
  /** The panel already lists the shader's errors. */
  errorsListed: boolean;
}

/** What an HLSL shader becomes. It needs no GPU. Give it `kind` as its key. */
export function GeneratedCode({ shader, kind, errorsListed }: GeneratedCodeProps): ReactNode {
  const { manifest, source } = shader;
  const shadows = useScene((scene) => rulesOf(scene).shader);
  const textures = useGpu(({ session }) => session?.context.limits.maxSampledTexturesPerShaderStage);
  const cookies = textures === undefined || textures >= TEXTURES_NEEDED.cookies;
  const retries = useHlsl((status) => status.retries);
  const { value, pending } = useAsync(
    useCallback(
      (signal: AbortSignal) => generatedSource(kind, { manifest, source }, { cookies, shadows }, hlsl, signal),
      [kind, manifest, source, cookies, shadows, retries],
    ),
  );
  const [problem] = Array.isArray(value) && !pending ? value : [];
  const reason = problem && !errorsListed ? ` Line ${problem.line}: ${problem.message}` : '';
  return (
    <div className="shader-generated" aria-busy={pending}>
      {typeof value === 'string' ? (
        <Reader kind={kind} text={value} />
      ) : (
        <p className="dim">{problem ? `Nothing was generated.${reason}` : 'Compiling…'}</p>
      )}
    </div>
  );
}
