import type { Manifest, ShaderProblem } from './manifest.ts';

export const VERSION_DEFINE = 'B3D_MULTI_LIGHT_SHADOWS_VERSION';
const INTERFACE = 'blitz3d_interface';
const SHADOWS = 'blitz3d_multi_light_shadows';

export interface Preprocessed {
  /** With directives and skipped lines left blank, so that every line keeps its number. */
  code: string;
  includesShadows: boolean;
  problems: ShaderProblem[];
}

/** Applies `#include`, `#if NAME`, `#ifdef`, `#ifndef`, `#else` and `#endif`, which WGSL lacks. */
export function preprocess(source: string, manifest: Manifest): Preprocessed {
  const problems: ShaderProblem[] = [];
  const included = new Set<string>();
  const open: { line: number; active: boolean; hasElse: boolean }[] = [];
  const fail = (line: number, message: string): void =>
    void problems.push({ part: 'source', line, column: 1, message });

  const include = (line: number, argument: string): void => {
    const name = argument.replace(/^["<]|[">]$/g, '');
    if (name !== INTERFACE && name !== SHADOWS) fail(line, `Only "${INTERFACE}" and "${SHADOWS}" can be included.`);
    else if (name === SHADOWS && !manifest.multiLightShadows)
      fail(line, `"${SHADOWS}" needs "multi-light-shadows 1" in the manifest.`);
    else if (name === SHADOWS && !included.has(INTERFACE)) fail(line, `Include "${INTERFACE}" before "${SHADOWS}".`);
    included.add(name);
  };

  const lines = source.split(/\r\n|\r|\n/).map((text, index) => {
    const line = index + 1;
    const active = open.every((branch) => branch.active);
    const directive = /^#\s*(\w*)(.*)$/s.exec(text.split('//', 1)[0].trim());
    if (!directive) return active ? text : '';
    const [keyword, argument] = [directive[1], directive[2].trim()];
    const innermost = open.at(-1);

    if (keyword === 'include') {
      if (active) include(line, argument);
    } else if (keyword === 'if' || keyword === 'ifdef' || keyword === 'ifndef') {
      if (!/^[A-Za-z_]\w*$/.test(argument)) fail(line, `#${keyword} takes one name, such as ${VERSION_DEFINE}.`);
      const defined = argument === VERSION_DEFINE && manifest.multiLightShadows;
      open.push({ line, active: defined !== (keyword === 'ifndef'), hasElse: false });
    } else if (keyword === 'else' && innermost && !innermost.hasElse) {
      Object.assign(innermost, { active: !innermost.active, hasElse: true });
    } else if (keyword === 'endif' && innermost) open.pop();
    else if (keyword === 'else' || keyword === 'endif') fail(line, `This #${keyword} has no #if.`);
    else fail(line, 'The directives are #include, #if, #ifdef, #ifndef, #else and #endif.');
    return '';
  });
  for (const { line } of open) fail(line, 'This #if has no #endif.');
  return { code: lines.join('\n'), includesShadows: included.has(SHADOWS), problems };
}
