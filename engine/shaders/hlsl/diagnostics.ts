import { MAX_PROBLEMS, type Manifest, problemAt, type ShaderProblem } from '../custom/manifest.ts';
import { INTERFACE_INCLUDE, SHADOWS_INCLUDE } from '../custom/preprocess.ts';
import { FILES, SHADOWS_MODULE_MACRO, USER_FUNCTIONS } from './program.ts';

interface Diagnostic {
  file: string;
  line: number;
  severity: string;
  message: string;
  /** How many characters that are not spaces come before its caret. Slang widens the tabs of the line that it quotes. */
  offset: number;
}

/** A heading, then sometimes the line that it is about and a caret under that. */
const DIAGNOSTIC = /^(.*)\((\d+)\): (?:fatal |internal )?(error|warning|note)(?: \d+)?: (.*)(?:\n(.*)\n( *)\^~*$)?/gm;
const USE = /^see using of ('.*')/;

function parse(text: string): Diagnostic[] {
  return [...text.matchAll(DIAGNOSTIC)].map(([, file, line, severity, message, quoted = '', indent = '']) => ({
    file,
    line: Number(line),
    severity,
    message,
    offset: quoted.slice(0, indent.length).replace(/\s/g, '').length,
  }));
}

/** What to do about the errors that a shader from Direct3D is likely to meet. */
const HINTS: [RegExp, string][] = [
  [
    /undefined identifier '(B3DMultiShadow\w+|\w+_space5)'/,
    `The shadow extension is declared in "${SHADOWS_INCLUDE}.hlsli".`,
  ],
  [/undefined identifier '(sampler|tex)([123]D|CUBE)/, 'That is Direct3D 9’s. Use a Texture2D and a SamplerState.'],
  [/ambiguous reference to '(Surface|SurfaceInput|B3D\w+)'/, 'The engine declares that name too. Rename yours.'],
  [/^failed to find include file/, 'An #include must name its file in quotes, and not through a macro.'],
];

/** In the words of HLSL, not of Slang's generics. */
function reword(message: string): string {
  if (message.includes(SHADOWS_MODULE_MACRO) || message.includes(SHADOWS_MODULE_MACRO.replaceAll('_', '-')))
    return `Include "${INTERFACE_INCLUDE}.hlsli" before "${SHADOWS_INCLUDE}.hlsli".`;
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  const plain = message
    .replace(
      /argument passed to parameter '0' must be l-value\./,
      'The left side is not a variable, or has fewer or more components than the result.',
    )
    .replace(/^#error: |^static assertion failed, /, '')
    .replace(/vector<(\w+), ?(\d)>/g, '$1$2')
    .replace(/matrix<(\w+), ?(\d), ?(\d)>/g, '$1$2x$3');
  return hint ? `${plain.replace(/\.$/, '')}. ${hint}` : plain;
}

/** Slang's errors at the user's own lines. One raised in the engine's text, or in Slang's, is put on the line that its notes name. */
export function locateSlangErrors(text: string, source: string, { mode }: Manifest): ShaderProblem[] {
  const lines = source.split('\n');
  const all = parse(text).filter(({ message }) => !/compilation ceased|^import of module/.test(message));
  const { name, result } = USER_FUNCTIONS[mode];
  const problems = all.flatMap((error, index): (ShaderProblem & { inEntry: boolean })[] => {
    if (error.severity !== 'error') return [];
    const end = all.findIndex((next, i) => i > index && next.severity !== 'note');
    const places = all.slice(index, end < 0 ? undefined : end).filter(({ file }) => file === FILES.source);
    // The notes on a missing capability follow the calls down to the intrinsic that needs it.
    const use = places.findLast(({ message }) => USE.test(message));
    const own = use ?? places.at(0);
    const inEntry = error.file === FILES.entry && !use;
    let message = reword(error.message);
    if (use) message = `${USE.exec(use.message)?.[1]} is not available in a WebGPU pixel shader.`;
    if (inEntry)
      message = `A ${mode} shader must declare "${result} ${name}(SurfaceInput input)" (${message.replace(/\.$/, '')}).`;
    const line = Math.min(own?.line || 1, lines.length);
    const column = own ? ([...lines[line - 1].matchAll(/\S/g)][own.offset]?.index ?? 0) + 1 : 1;
    return [{ part: 'source', line, column, message, inEntry }];
  });
  if (problems.length === 0) return [problemAt(1, `The HLSL compiler failed: ${text.trim() || 'it gave no reason.'}`)];
  // A syntax error often hides the user's function, which is then no second mistake.
  const causes = problems.some(({ inEntry }) => !inEntry) ? problems.filter(({ inEntry }) => !inEntry) : problems;
  const distinct = new Map(causes.map(({ inEntry: _, ...problem }) => [`${problem.line} ${problem.message}`, problem]));
  return [...distinct.values()].sort((a, b) => a.line - b.line).slice(0, MAX_PROBLEMS);
}
