import { LINE_BREAK, type Manifest, problemList, type ShaderProblem } from './manifest.ts';

export const VERSION_DEFINE = 'B3D_MULTI_LIGHT_SHADOWS_VERSION';
export const INTERFACE_INCLUDE = 'blitz3d_interface';
export const SHADOWS_INCLUDE = 'blitz3d_multi_light_shadows';

export interface Preprocessed {
  /** With comments, directives and skipped lines left blank, so that all else keeps its line and column. */
  code: string;
  includesShadows: boolean;
  problems: ShaderProblem[];
}

/** Applies `#include`, `#if`, `#ifdef`, `#ifndef`, `#else` and `#endif`, which WGSL lacks. */
export function preprocess(source: string, manifest: Manifest): Preprocessed {
  const { fail, problems } = problemList('source');
  const included = new Set<string>();
  const open: { line: number; outerActive: boolean; hasElse: boolean }[] = [];
  let active = true;

  const include = (line: number, argument: string): void => {
    const name = argument.replace(/^["<]|[">]$/g, '');
    if (name !== INTERFACE_INCLUDE && name !== SHADOWS_INCLUDE)
      fail(line, `Only "${INTERFACE_INCLUDE}" and "${SHADOWS_INCLUDE}" can be included.`);
    else if (name === SHADOWS_INCLUDE && !manifest.multiLightShadows)
      fail(line, `"${SHADOWS_INCLUDE}" needs "multi-light-shadows 1" in the manifest.`);
    else if (name === SHADOWS_INCLUDE && !included.has(INTERFACE_INCLUDE))
      fail(line, `Include "${INTERFACE_INCLUDE}" before "${SHADOWS_INCLUDE}".`);
    included.add(name);
  };

  const closeBranch = (line: number, keyword: string, argument: string): void => {
    const innermost = open.at(-1);
    if (argument) fail(line, `Nothing may follow #${keyword} on its line.`);
    if (!innermost) fail(line, `This #${keyword} has no #if.`);
    else if (keyword === 'endif') {
      active = innermost.outerActive;
      open.pop();
    } else if (innermost.hasElse) fail(line, `The #if on line ${innermost.line} already has an #else.`);
    else {
      active = innermost.outerActive && !active;
      innermost.hasElse = true;
    }
  };

  const lines = blankComments(source.split(LINE_BREAK), fail).map((text, index) => {
    const line = index + 1;
    const directive = /^#\s*(\w*)(.*)$/s.exec(text.trim());
    if (!directive) return active ? text : '';
    const [keyword, argument] = [directive[1], directive[2].trim()];

    if (keyword === 'include') {
      if (active) include(line, argument);
    } else if (keyword === 'if' || keyword === 'ifdef' || keyword === 'ifndef') {
      const holds = condition(keyword, argument, manifest);
      const form = keyword === 'if' ? `a name or a comparison, such as ${VERSION_DEFINE} >= 1` : 'one name';
      if (holds === null) fail(line, `#${keyword} takes ${form}.`);
      open.push({ line, outerActive: active, hasElse: false });
      active &&= holds === true;
    } else if (keyword === 'else' || keyword === 'endif') closeBranch(line, keyword, argument);
    else fail(line, 'The directives are #include, #if, #ifdef, #ifndef, #else and #endif.');
    return '';
  });
  for (const { line } of open) fail(line, 'This #if has no #endif.');
  return { code: lines.join('\n'), includesShadows: included.has(SHADOWS_INCLUDE), problems: problems() };
}

/** Null if the argument cannot be read. As in C, a name that is not defined counts as 0. */
function condition(keyword: string, argument: string, { multiLightShadows }: Manifest): boolean | null {
  const isDefined = (name: string): boolean => name === VERSION_DEFINE && multiLightShadows;
  if (keyword !== 'if') return /^[A-Za-z_]\w*$/.test(argument) ? isDefined(argument) === (keyword === 'ifdef') : null;

  const parts = /^(\d+|[A-Za-z_]\w*)(?:\s*([<>]=?|[=!]=)\s*(\d+))?$/.exec(argument);
  if (!parts) return null;
  const [, term, operator = '!=', bound = '0'] = parts;
  const gap = Number(/^\d/.test(term) ? term : isDefined(term)) - Number(bound);
  if (operator === '!=') return gap !== 0;
  return operator.includes(gap === 0 ? '=' : gap < 0 ? '<' : '>');
}

/** Turns comments into spaces, so that a directive inside one is none. WGSL's block comments nest. */
function blankComments(lines: string[], fail: (line: number, message: string) => void): string[] {
  let depth = 0;
  let openedOn = 0;
  const blanked = lines.map((text, index) => {
    let code = '';
    while (code.length < text.length) {
      const pair = text.slice(code.length, code.length + 2);
      if (depth === 0 && pair === '//') break;
      if (pair === '/*' || (depth > 0 && pair === '*/')) {
        if (depth === 0) openedOn = index + 1;
        depth += pair === '/*' ? 1 : -1;
        code += '  ';
      } else code += depth > 0 ? ' ' : pair[0];
    }
    return code;
  });
  if (depth > 0) fail(openedOn, 'This comment has no closing */.');
  // A WGSL compiler would count these as line breaks, and an editor does not.
  return blanked.map((text) => text.replace(/[\v\f\u0085\u2028\u2029]/g, ' '));
}
