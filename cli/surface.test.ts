import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as engine from '../engine/public.ts';
import { createProgram } from './program.ts';

// Whatever is released must keep working. To add what is new to the list: UPDATE_SURFACE=1 npx vitest run cli/surface
const RELEASED = new URL('surface.txt', import.meta.url);

/** What a call must give, then each flag with the kind of value that it takes, and each of its choices. */
function describeCommand(command) {
  const name = `shadowscope ${command.name()}`;
  const needed = [
    ...command.registeredArguments
      .filter(({ required }) => required)
      .map(({ variadic }) => (variadic ? 'FILE...' : 'FILE')),
    ...command.options.filter(({ mandatory }) => mandatory).map(({ long }) => long),
  ];
  return [
    `${name} needs ${needed.join(' ') || 'nothing'}`,
    ...command.options.flatMap(({ long, required, argChoices }) =>
      (argChoices ?? [required ? 'VALUE' : '']).map((value) => `${name} ${long} ${value}`.trim()),
    ),
  ];
}

test('every released export, command and flag is still there', () => {
  const present = [
    ...Object.entries(engine).map(([name, value]) => `export ${name}: ${typeof value}`),
    ...createProgram().commands.flatMap(describeCommand),
  ];
  const listed = readFileSync(RELEASED, 'utf8').match(/[^\r\n]+/g) ?? [];
  const released = process.env.UPDATE_SURFACE ? [...new Set([...listed, ...present])].sort() : listed;
  if (process.env.UPDATE_SURFACE) writeFileSync(RELEASED, `${released.join('\n')}\n`);
  expect(released).toContain('export planShadows: function');
  expect(released.filter((line) => !present.includes(line))).toEqual([]);
});
