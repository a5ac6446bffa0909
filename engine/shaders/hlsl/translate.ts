import type { CustomShader } from '../../scene/schema.ts';
import { type CustomProgram, engineWgsl } from '../custom/customProgram.ts';
import { parseManifest, problemAt, type ShaderProblem } from '../custom/manifest.ts';
import { nativeLayout } from '../layout/nativeLayout.ts';
import type { LightingFeatures } from '../lighting/lighting.ts';
import type { HlslCompiler } from './compiler.ts';
import { locateSlangErrors } from './diagnostics.ts';
import { type Linked, linkWgsl } from './link.ts';
import { globalNames, lineMatching, unnumbered } from './names.ts';
import { type HlslContext, slangJob } from './program.ts';
import type { SlangJob } from './protocol.ts';

export type ShaderText = Pick<CustomShader, 'manifest' | 'source'>;

export interface Translation extends Linked {
  /** With plain line breaks. */
  source: string;
  context: HlslContext;
}

/** HLSL lets a shader take derivatives in any branch. */
const DIRECTIVES = 'diagnostic(off, derivative_uniformity);';

/** Slang's output for one target, or its errors. */
export async function runSlang(
  { source, context }: Pick<Translation, 'source' | 'context'>,
  target: SlangJob['target'],
  compiler: HlslCompiler,
  signal?: AbortSignal,
): Promise<string | ShaderProblem[]> {
  const result = await compiler.compile(slangJob(source, context, target), signal);
  if ('failure' in result) return [{ ...problemAt(1, result.failure), unanswered: true }];
  return 'code' in result ? result.code : locateSlangErrors(result.diagnostics, source, context.manifest);
}

/** An HLSL shader as WGSL that calls the engine's, or what is wrong with it. */
export async function translateHlsl(
  shader: ShaderText,
  lighting: LightingFeatures,
  compiler: HlslCompiler,
  signal?: AbortSignal,
): Promise<Translation | ShaderProblem[]> {
  const { manifest, problems } = parseManifest(shader.manifest);
  if (!manifest) return problems;
  const source = shader.source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const engine = engineWgsl(manifest, lighting, manifest.multiLightShadows);
  const slots = nativeLayout({ cookies: lighting.cookies, standard: false, optIn: manifest.multiLightShadows });
  const context = { manifest, engineWgsl: engine, slots, yielded: globalNames(source) };
  const output = await runSlang({ source, context }, 'WGSL', compiler, signal);
  if (Array.isArray(output)) return output;
  const linked = linkWgsl(output, source, context);
  return Array.isArray(linked) ? linked : { ...linked, source, context };
}

/** The whole WGSL module. */
export async function composeHlslProgram(
  ...input: Parameters<typeof translateHlsl>
): Promise<CustomProgram | ShaderProblem[]> {
  const translation = await translateHlsl(...input);
  if (Array.isArray(translation)) return translation;
  const { wgsl, source, context } = translation;
  const engine = `${DIRECTIVES}\n${context.engineWgsl}`;
  /** WebGPU knows only the generated lines, so its error goes on the function that they came from. */
  const toSource = ({ line, message }: ShaderProblem): ShaderProblem => {
    const before = wgsl.split('\n').slice(0, line).join('\n');
    const name = unnumbered([...before.matchAll(/^fn (\w+)/gm)].at(-1)?.[1] ?? '');
    const declaration = new RegExp(`\\b(?!return\\b)\\w+[ \\t]+${name}\\s*\\(`);
    return problemAt(
      lineMatching(source, declaration),
      `WebGPU rejects line ${line} of the generated WGSL: ${message.split('\n')[0]}`,
    );
  };
  return { manifest: context.manifest, code: `${engine}\n${wgsl}`, linesBefore: engine.split('\n').length, toSource };
}
