/** Something wrong in a custom shader, at the user's own line, counted from 1. */
export interface ShaderProblem {
  part: 'manifest' | 'source';
  line: number;
  column: number;
  message: string;
  /** The HLSL compiler was stopped, crashed or did not load, so another try may go differently. */
  unanswered?: boolean;
}

export const problemAt = (line: number, message: string): ShaderProblem => ({
  part: 'source',
  line,
  column: 1,
  message,
});

export interface Manifest {
  mode: 'surface' | 'raw';
  /** Opted in to every shadow source. Without it, the shader gets only the primary one. */
  multiLightShadows: boolean;
}

export const LINE_BREAK = /\r\n|\r|\n/;
/** A wrong file pasted in would otherwise give a problem for every line. */
export const MAX_PROBLEMS = 100;

/** Gathers one part's problems, and gives the first of them in line order. */
export function problemList(part: ShaderProblem['part']): {
  fail(line: number, message: string): void;
  problems(): ShaderProblem[];
} {
  const found: ShaderProblem[] = [];
  return {
    fail: (line, message) => void found.push({ part, line, column: 1, message }),
    problems: () => found.sort((a, b) => a.line - b.line).slice(0, MAX_PROBLEMS),
  };
}

const FORMAT = 3;
const LAYOUT = 4;

/** What each key may be set to. */
const KEYS = new Map<string, { pattern: RegExp; allowed: string }>([
  ['blitz3d_shader', { pattern: /^[1-3]$/, allowed: `a format from 1 to ${FORMAT}` }],
  ['layout', { pattern: /^[1-4]$/, allowed: `a layout from 1 to ${LAYOUT}` }],
  ['mode', { pattern: /^(surface|raw)$/, allowed: '"surface" or "raw"' }],
  ['multi-light-shadows', { pattern: /^[01]$/, allowed: '0 or 1' }],
]);

/** Reads a manifest: a key and its value on each line, in any letter case. `#`, `;` and `//` start comments. */
export function parseManifest(text: string): { manifest: Manifest | null; problems: ShaderProblem[] } {
  const { fail, problems } = problemList('manifest');
  const entries = new Map<string, { value: string; line: number }>();

  text.split(LINE_BREAK).forEach((content, index) => {
    const [key, ...values] = content
      .split(/#|;|\/\//, 1)[0]
      .trim()
      .toLowerCase()
      .split(/\s+/);
    if (!key) return;
    if (!KEYS.has(key))
      fail(index + 1, `Unknown key "${key.slice(0, 40)}". The keys are ${[...KEYS.keys()].join(', ')}.`);
    else if (entries.has(key)) fail(index + 1, `"${key}" is already set on line ${entries.get(key)?.line}.`);
    else entries.set(key, { value: values.join(' '), line: index + 1 });
  });

  const optIn = entries.get('multi-light-shadows');
  const multiLightShadows = optIn?.value === '1';
  const required = new Map(multiLightShadows ? Object.entries({ blitz3d_shader: FORMAT, layout: LAYOUT }) : []);
  for (const [key, { pattern, allowed }] of KEYS) {
    const entry = entries.get(key);
    if (required.has(key) && entry?.value !== String(required.get(key))) {
      fail(entry?.line ?? optIn?.line ?? 1, `"multi-light-shadows 1" needs "${key} ${required.get(key)}".`);
    } else if (entry && !pattern.test(entry.value)) fail(entry.line, `"${key}" takes ${allowed}.`);
  }
  if (!multiLightShadows && !entries.has('blitz3d_shader'))
    fail(1, `A manifest needs its format, such as "blitz3d_shader ${FORMAT}".`);

  const mode = entries.get('mode')?.value === 'raw' ? 'raw' : 'surface';
  const found = problems();
  return { manifest: found.length > 0 ? null : { mode, multiLightShadows }, problems: found };
}
