import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../testing/random.ts';
import { preprocess } from './preprocess.ts';

const VERSION = 'B3D_MULTI_LIGHT_SHADOWS_VERSION';
const INTERFACE = '#include "blitz3d_interface"';
const SHADOWS = '#include "blitz3d_multi_light_shadows"';

const run = (lines, multiLightShadows = true) => preprocess(lines.join('\r\n'), { mode: 'raw', multiLightShadows });

function kept(lines, optedIn) {
  const { code, problems } = run(lines, optedIn);
  expect(problems).toEqual([]);
  return code.split(/\s+/).join('');
}

test.each([
  [`#ifdef ${VERSION}`, 'yes', 'no'],
  [`#ifndef ${VERSION}`, 'no', 'yes'],
  [`  #  if ${VERSION} // all sources`, 'yes', 'no'],
  [`#if ${VERSION} >= 1 /* all sources */`, 'yes', 'no'],
  [`#if ${VERSION}==1`, 'yes', 'no'],
  [`#if ${VERSION} != 1`, 'no', 'yes'],
  [`#if ${VERSION} < 1`, 'no', 'yes'],
  [`#if ${VERSION} <= 1`, 'yes', 'yes'],
  [`#if ${VERSION} > 1`, 'no', 'no'],
  ['#ifdef OTHER', 'no', 'no'],
  ['#if 0', 'no', 'no'],
  ['#if 2', 'yes', 'yes'],
])('%s: %s with the opt-in, %s without', (directive, ...expected) => {
  expect([true, false].map((optedIn) => kept([directive, 'yes', '#else', 'no', '#endif'], optedIn))).toEqual(expected);
});

test('nothing inside a skipped branch is kept, or included', () => {
  const lines = ['#if 0', SHADOWS, '#if 1', 'a', '#else', 'b', '#endif', 'c', '#else', 'd', '#endif', 'e'];
  expect(kept(lines, false)).toBe('de');
  expect(run(lines).includesShadows).toBe(false);
});

test('the shadow functions are included after the interface, in any style of quoting', () => {
  expect(run([INTERFACE]).includesShadows).toBe(false);
  for (const line of [SHADOWS, '#include <blitz3d_multi_light_shadows>', '#include blitz3d_multi_light_shadows']) {
    expect(run([INTERFACE, line])).toEqual({ code: '\n', includesShadows: true, problems: [] });
  }
});

test('a directive in a comment is no directive, and block comments nest', () => {
  expect(kept(['/* Notes', '# Heading', '/* inner */', '#if 0', '*/ a', '// #else /*', 'b'])).toBe('ab');
  expect(kept(['#if 1 /* starts here', 'and ends here */ a', '#endif'])).toBe('a');
  expect(kept(['a */* b */ c *// d /*', 'e'])).toBe('a*c*e');
});

test('code keeps its line and column', () => {
  expect(run([INTERFACE, 'a /* 😀\u2028 */ b', '\fc']).code).toBe(`\na${' '.repeat(11)}b\n c`);
});

test.each([
  [[SHADOWS, INTERFACE], /^1: Include "blitz3d_interface" before/],
  [['', '#include "noise"'], /^2: Only "blitz3d_interface" and/],
  [['#define A 1'], /^1: The directives are #include/],
  [['a', '#ifdef A', 'b'], /^2: .*no #endif/],
  [['#endif'], /^1: .*no #if/],
  [['#else'], /^1: .*no #if/],
  [['#if 1', '#else', '#else', '#endif'], /^3: The #if on line 1 already has an #else/],
  [['#if 0', '#else if A', '#endif'], /^2: Nothing may follow #else/],
  [['#if A && B', '#endif'], /^1: #if takes a name or a comparison/],
  [['#ifdef', '#endif'], /^1: #ifdef takes one name/],
  [['a', '/* b', '/* c */'], /^2: This comment has no closing/],
])('%j has one problem: %s', (lines, problem) => {
  expect(run(lines).problems.map(({ line, message }) => `${line}: ${message}`)).toEqual([
    expect.stringMatching(problem),
  ]);
});

test('the shadow functions need the opt-in', () => {
  expect(run([INTERFACE, SHADOWS], false).problems).toMatchObject([
    { part: 'source', line: 2, message: expect.stringContaining('"multi-light-shadows 1"') },
  ]);
});

test('any text keeps its line count, moves no character and has problems only on lines that exist', () => {
  const directives = ['#if 0', '#if 1', '#ifdef', '#else', '#endif', '#', INTERFACE, SHADOWS];
  const piece = fc.oneof(fc.constantFrom(...directives, '/*', '*/', '//'), fc.string({ maxLength: 4 }));
  const line = fc.array(piece, { maxLength: 2 }).map((pieces) => pieces.join(''));
  const check = ({ lines, optedIn }) => {
    const { code, problems } = run(lines, optedIn);
    const out = code.split('\n');
    expect(out).toHaveLength(lines.length);
    expect(out.every((text, i) => [...text].every((char, at) => char === ' ' || char === lines[i][at]))).toBe(true);
    expect(code).not.toMatch(/^\s*#/m);
    expect(problems.every((problem) => problem.line >= 1 && problem.line <= lines.length)).toBe(true);
  };
  forAll({ lines: fc.array(line, { minLength: 1 }), optedIn: fc.boolean() }, check, 1000);
});
