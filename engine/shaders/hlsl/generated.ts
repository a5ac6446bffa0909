import type { ShaderProblem } from '../custom/manifest.ts';
import { metalTables } from '../layout/metalTables.ts';
import type { LightingFeatures } from '../lighting/lighting.ts';
import type { HlslCompiler } from './compiler.ts';
import { unnumbered } from './names.ts';
import { readableIncludes } from './program.ts';
import { runSlang, type ShaderText, type Translation, translateHlsl } from './translate.ts';

export type GeneratedKind = 'wgsl' | 'metal' | 'includes';

const METAL_HEADER = `// Never built or run.
// This is the fragment function, as Slang translates it.
// The B3D functions are the engine's, and are only called by name.
`;

/** Slang takes a register's number for its Metal index whatever its space, so each is put where the fragment stage's table has it. */
function tidyMetal(code: string, { resources, context }: Translation): string {
  const { fragment } = metalTables(context.slots, 0);
  const placed = code.replace(/(\w+) \[\[(?:buffer|texture|sampler)\(\d+\)\]\]/g, (parameter, name: string) => {
    const entry = fragment.find(({ register }) => register === resources.get(unnumbered(name))?.register);
    return entry ? `${name} [[${entry.table}(${entry.index})]]` : parameter;
  });
  return METAL_HEADER + placed.replace(/\n*^#line .*\n/gm, '\n').replace(/^\};?\n(?!\n)/gm, '$&\n');
}

/** A text that is made from an HLSL shader, for people to read. */
export async function generatedSource(
  kind: GeneratedKind,
  shader: ShaderText,
  lighting: LightingFeatures,
  compiler: HlslCompiler,
  signal?: AbortSignal,
): Promise<string | ShaderProblem[]> {
  const translation = await translateHlsl(shader, lighting, compiler, signal);
  if (Array.isArray(translation)) return translation;
  if (kind === 'wgsl') return translation.wgsl;
  if (kind === 'includes') return readableIncludes(translation.context);
  const metal = await runSlang(translation, 'METAL', compiler, signal);
  return Array.isArray(metal) ? metal : tidyMetal(metal, translation);
}
