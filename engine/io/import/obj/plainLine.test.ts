import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseObj } from './parseObj.ts';
import { PlainLine } from './plainLine.ts';

function read(text) {
  const line = new PlainLine(new TextEncoder().encode(text));
  return line.read(0) ? [...line.numbers.subarray(0, line.count)] : null;
}

test('a number of up to 15 digits reads as JavaScript reads it', () => {
  const word = fc.stringMatching(/^[-+]?(\d{1,7}(\.\d{0,8})?|\.\d{1,8})([eE][-+]?0?\d)?$/);
  fc.assert(
    fc.property(word, (text) => void expect(read(`v\t${text} `)).toEqual([Number(text)])),
    { seed: 1, numRuns: 500 },
  );
});

test('a corner has three numbers, with 0 for one that is left out', () => {
  expect(read('f 1 2/3 -4//5 6/7/8 9/\r\n1')).toEqual([1, 0, 0, 2, 3, 0, -4, 0, 5, 6, 7, 8, 9, 0, 0]);
});

test.each([
  'vp 1',
  'v1 2',
  'v 1-2',
  'v 1.2.3',
  'v 1e',
  'v .',
  'v 1e99',
  'v 1,5',
  'v 1 # 2',
  'f 1/x',
  'f 1/2/3/4',
  'f 1 \\',
])('"%s" is not plain', (text) => expect(read(text)).toBeNull());

test('a comment after each line, which sends it the slower way, changes nothing', () => {
  const number = fc.constantFrom('0', '1', '2', '3', '-1', '-2', '0.5', '1e1', '7', 'x');
  const corner = fc.array(fc.oneof(number, fc.constant('')), { minLength: 1, maxLength: 3 }).map((n) => n.join('/'));
  const line = fc.oneof(
    fc.tuple(fc.constantFrom('v', 'v', 'vt', 'vn', 's'), fc.array(number, { maxLength: 7 })),
    fc.tuple(fc.constant('f'), fc.array(corner, { maxLength: 5 })),
  );
  const parsed = (lines, end) => {
    const text = lines.map(([keyword, words]) => `${keyword} ${words.join(' ')}${end}`).join('');
    const { warnings, ...file } = parseObj(new TextEncoder().encode(`v 0 0 0\nv 1 0 0\nv 0 1 0\n${text}`), () => {});
    return { ...file, warnings: warnings.map((warning) => warning.split(':')[0]) };
  };
  fc.assert(
    fc.property(fc.array(line), (lines) => void expect(parsed(lines, '\n')).toEqual(parsed(lines, ' #\n'))),
    { seed: 1, numRuns: 500 },
  );
});
