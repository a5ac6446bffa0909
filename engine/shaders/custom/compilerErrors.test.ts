import { expect, test } from 'vitest';
import { locateErrors } from './compilerErrors.ts';

// The messages are shaped as naga 28, the compiler in Firefox, writes them.
const locate = (message, lineNum) =>
  locateErrors([{ type: 'error', message, lineNum, linePos: 1 }], { manifest: { mode: 'raw' }, linesBefore: 931 });

test('an error whose place is only in its quotation lands on the user’s line, without the module’s numbers', () => {
  const message = `
Shader 'custom shader' parsing error: automatic conversions cannot convert \`{AbstractFloat}\` to \`Surface\`
    ┌─ wgsl:935:9
    │
935 │  return 1.0; }
    │         ^^^ this expression has type {AbstractFloat}
`;
  expect(locate(message, 1)).toEqual([
    { part: 'source', line: 4, column: 9, message: expect.stringMatching(/^automatic .* `Surface`$/) },
  ]);
});

test('an error in the engine’s text names the function that is needed, and keeps its notes', () => {
  const message = `
Shader validation error: Function [45] 'surfaceOf' is invalid
    ┌─ custom shader:913:1
    = The \`return\` expression does not match
`;
  expect(locate(message, 913)).toMatchObject([
    { line: 1, message: expect.stringMatching(/fn shade.*\(Function .* is invalid: The `return` .* match\)\.$/) },
  ]);
});
