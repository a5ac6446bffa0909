import type { Manifest } from '../custom/manifest.ts';
import { INTERFACE_INCLUDE, SHADOWS_INCLUDE, VERSION_DEFINE } from '../custom/preprocess.ts';
import type { Slot } from '../layout/bindings.ts';
import type { NativeLayout } from '../layout/nativeLayout.ts';
import { HlslDeclarations } from './declarations.ts';
import { DIALECT_MACROS, DIALECT_MODULE, toDialect } from './dialect.ts';
import type { SlangJob } from './protocol.ts';

/** The file names that Slang's messages give to the user's text, and to the entry point that calls it. */
export const FILES = { source: 'source', entry: 'entry' };
export const ENTRY_POINT = 'B3DMain';
/** Names the shadow functions' module once the ordinary interface is included. Before that, its import fails. */
export const SHADOWS_MODULE_MACRO = 'B3D_SHADOWS_MODULE';

export const USER_FUNCTIONS: Record<Manifest['mode'], { name: string; result: string; wgslResult: string }> = {
  surface: { name: 'surface', result: 'Surface', wgslResult: 'Surface' },
  raw: { name: 'shade', result: 'float4', wgslResult: 'vec4f' },
};

/** All that the HLSL around a user's text is made from. */
export interface HlslContext {
  manifest: Manifest;
  engineWgsl: string;
  slots: NativeLayout;
  /** The user's own global names. Where `PI` or a binding has one of them, the engine's takes a suffix. */
  yielded: string[];
}

/** The text of the two includes. */
function includes({ engineWgsl, slots, yielded }: HlslContext): { ordinary: string; shadows: string } {
  const declare = new HlslDeclarations(engineWgsl);
  const free = (name: string): string => (yielded.includes(name) ? `${name}_engine` : name);
  const resources = (list: Slot[]): string[] =>
    declare.resources(list.map((slot) => ({ ...slot, name: free(slot.name) })));
  const ordinary = [
    `static const float ${free('PI')} = 3.14159265;`,
    ...declare.interfaceStructs(),
    ...declare.functions(/^B3D(?!MultiShadow)/),
    ...resources(slots.ordinary),
  ];
  const shadows = [...declare.functions(/^B3DMultiShadow/), ...resources(slots.extension)];
  return { ordinary: ordinary.join('\n'), shadows: shadows.join('\n') };
}

/** The two includes as plain HLSL, without what ties them to the engine's WGSL. */
export function readableIncludes(context: HlslContext): string {
  const { ordinary, shadows } = includes(context);
  const files = [
    `// ${INTERFACE_INCLUDE}.hlsli\n${ordinary}\n`,
    shadows && `// ${SHADOWS_INCLUDE}.hlsli\n${shadows}\n`,
  ];
  return files
    .join('\n')
    .replace(/__target_intrinsic\(.*?\) |__extern_cpp /g, '')
    .replace(/ \{ __intrinsic_asm .*/g, ';');
}

/** This Slang has no file system. Each `#include` becomes one line that has its effect, and `#if` still decides whether it counts. */
function resolveIncludes(source: string, { multiLightShadows }: Manifest): string {
  return source.replace(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]*)[">]/gm, (_, path: string) => {
    const name = path.toLowerCase().replace(/^.*[\\/]|\.hlsli$/g, '');
    if (name === INTERFACE_INCLUDE) return `#define ${SHADOWS_MODULE_MACRO} ${SHADOWS_INCLUDE}`;
    if (name !== SHADOWS_INCLUDE)
      return `#error Only "${INTERFACE_INCLUDE}.hlsli" and "${SHADOWS_INCLUDE}.hlsli" can be included. Paste this file in its place.`;
    if (multiLightShadows) return `import ${SHADOWS_MODULE_MACRO};`;
    return `#error "${SHADOWS_INCLUDE}.hlsli" needs "multi-light-shadows 1" in the manifest.`;
  });
}

/** A preprocessor's output has these, and they would put errors on the lines of files that are not here. */
const withoutLineDirectives = (source: string): string => source.replace(/^[ \t]*#[ \t]*(?:line[ \t]+)?\d.*/gm, '');

/** For WGSL it trades values with the engine through two variables, which `linkWgsl` declares. */
function entryPoint({ mode }: Manifest, target: SlangJob['target']): string {
  const { name, result } = USER_FUNCTIONS[mode];
  if (target === 'WGSL') {
    return `SurfaceInput B3DTake() { __intrinsic_asm "(hlslInput)"; }
void B3DGive(${result} result) { __intrinsic_asm "hlslResult = $0"; }
void ${ENTRY_POINT}() { B3DGive(${name}(B3DTake())); }`;
  }
  return `float4 B3DFinish(SurfaceInput input, ${result} result) { __intrinsic_asm "B3DFinish($0, $1)"; }
float4 ${ENTRY_POINT}(SurfaceInput input) : SV_Target { return B3DFinish(input, ${name}(input)); }`;
}

/** What Slang compiles. The engine's parts are modules, or come first, so that the user's macros cannot reach them. */
export function slangJob(source: string, context: HlslContext, target: SlangJob['target']): SlangJob {
  const { manifest } = context;
  const { ordinary, shadows } = includes(context);
  const imports = `import dialect;\nimport ${INTERFACE_INCLUDE};\n`;
  const shader = [
    imports,
    `#line 1 "${FILES.entry}"`,
    entryPoint(manifest, target),
    DIALECT_MACROS,
    manifest.multiLightShadows ? `#define ${VERSION_DEFINE} 1` : '',
    `#line 1 "${FILES.source}"`,
    toDialect(resolveIncludes(withoutLineDirectives(source), manifest)),
  ];
  const modules = [
    { name: 'dialect', text: DIALECT_MODULE },
    { name: INTERFACE_INCLUDE, text: toDialect(`import dialect;\n${ordinary}`) },
    ...(manifest.multiLightShadows ? [{ name: SHADOWS_INCLUDE, text: toDialect(imports + shadows) }] : []),
    { name: 'shader', text: shader.join('\n') },
  ];
  return { target, modules, entryPoint: ENTRY_POINT };
}
