import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../testing/random.ts';
import { parseManifest } from './manifest.ts';

const OPT_IN = ['blitz3d_shader 3', 'layout 4', 'mode surface', 'multi-light-shadows 1'];
const problemsOf = (lines, end = '\n') =>
  parseManifest(lines.join(end)).problems.map(({ line, message }) => `${line}: ${message}`);

test.each([
  ['plain', OPT_IN.join('\n')],
  ['saved by Notepad', `\uFEFF${OPT_IN.join('\r\n')}\r\n`],
  ['with bare carriage returns', OPT_IN.join('\r')],
  ['in capitals', OPT_IN.join('\n').toUpperCase()],
  ['in another order', OPT_IN.toReversed().join('\n')],
  ['indented, with tabs and no-break spaces', OPT_IN.map((line) => `  ${line.replace(' ', '\t\u00a0')} `).join('\n\n')],
  [
    'with comments',
    `# Glass\n${OPT_IN[0]} ; format\n${OPT_IN[1]}// layout 3\n;mode raw\n${OPT_IN.slice(2).join('\n')}`,
  ],
])('the four lines opt in, %s', (_, text) => {
  expect(parseManifest(text)).toEqual({ manifest: { mode: 'surface', multiLightShadows: true }, problems: [] });
});

test.each([
  [OPT_IN.with(2, 'mode raw'), 'raw', true],
  [OPT_IN.slice(0, 3), 'surface', false],
  [['blitz3d_shader 2', 'layout 3', 'mode raw', 'multi-light-shadows 0'], 'raw', false],
  [['blitz3d_shader 1'], 'surface', false],
])('%j is a %s shader, opted in: %s', (lines, mode, multiLightShadows) => {
  expect(parseManifest(lines.join('\n')).manifest).toEqual({ mode, multiLightShadows });
});

test.each([
  [OPT_IN.with(0, 'blitz3d_shader 2'), /^1: .*needs "blitz3d_shader 3"/],
  [OPT_IN.with(0, 'blitz3d_shader 4'), /^1: .*needs "blitz3d_shader 3"/],
  [OPT_IN.with(1, 'layout 3'), /^2: .*needs "layout 4"/],
  [OPT_IN.with(1, ''), /^4: .*needs "layout 4"/],
  [OPT_IN.with(2, 'mode volume'), /^3: .*"surface" or "raw"/],
  [OPT_IN.with(3, 'multi-light-shadows'), /^4: .*0 or 1/],
  [['', '# notes', ...OPT_IN, 'constructor 1'], /^7: Unknown key "constructor".*multi-light-shadows/],
  [[...OPT_IN, 'Layout 4'], /^5: .*already set on line 2/],
  [[''], /^1: .*"blitz3d_shader 3"/],
])('%j has one problem, at the user’s own line: %s', (lines, problem) => {
  for (const end of ['\n', '\r\n']) expect(problemsOf(lines, end)).toEqual([expect.stringMatching(problem)]);
});

test('a long wrong file gives a short list of short problems', () => {
  const problems = problemsOf(Array(5000).fill('x'.repeat(200)));
  expect(problems).toHaveLength(100);
  expect(Math.max(...problems.map(({ length }) => length))).toBeLessThan(150);
});

test('any text gives a manifest, or problems on lines that exist', () => {
  const word = fc.constantFrom(...OPT_IN.join(' ').split(' '), 'raw', '0', '#', '//', '__proto__', '\uFEFF', '\0');
  const junk = fc.oneof(
    fc.array(word, { maxLength: 3 }).map((words) => words.join(' ')),
    fc.string({ unit: 'grapheme' }),
  );
  const outcomes = new Set();
  const check = ({ changes }) => {
    const lines = changes.reduce((list, [at, drop, text]) => list.toSpliced(at, drop, text), OPT_IN);
    const { manifest, problems } = parseManifest(lines.join('\n'));
    outcomes.add(manifest === null);
    expect(manifest === null).toBe(problems.length > 0);
    expect(problems.every(({ part, line }) => part === 'manifest' && line >= 1 && line <= lines.length)).toBe(true);
  };
  forAll({ changes: fc.array(fc.tuple(fc.nat(4), fc.nat(1), junk), { maxLength: 4 }) }, check, 1000);
  expect(outcomes.size).toBe(2);
});
