import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUILTIN_IMAGES } from '../../scene/patterns.ts';
import { PRIMITIVES } from '../../scene/primitives.ts';
import { shapeOf } from '../json/shape.ts';
import { sceneFileSchema } from './format.ts';
import { parseScene } from './parse.ts';

const manual = readFileSync(new URL('../../../docs/files.md', import.meta.url), 'utf8');

const wordsOf = ({ fields = [], items, enum: choices = [] }) => [
  ...choices.filter((choice) => typeof choice === 'string'),
  ...[...fields].flatMap(([name, field]) => [name, ...wordsOf(field)]),
  ...(items ? wordsOf(items) : []),
];

test('the manual names every field, choice and built-in', () => {
  const words = new Set([...wordsOf(shapeOf(sceneFileSchema)), ...PRIMITIVES, ...BUILTIN_IMAGES]);
  expect([...words].filter((word) => !new RegExp(`[\`".]${word}[\`".]`).test(manual))).toEqual([]);
});

test('the manual’s example opens cleanly', () => {
  const { scene, warnings } = parseScene(/```jsonc\n(.*?)```/s.exec(manual)[1]);
  expect([scene.entities.length, warnings]).toEqual([2, []]);
});
