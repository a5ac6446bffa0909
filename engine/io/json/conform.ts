import * as z from 'zod';
import { InputError } from '../../scene/inputError.ts';
import type { JsonObject } from './read.ts';
import { allows, describeShape, type Shape, shapeOf } from './shape.ts';
import { listChoices, quote, suggestion } from './wording.ts';

/** Enough to mend a typed file in one go. A generated file with the same fault throughout is refused at once. */
const MOST_ERRORS = 10;

/**
 * Checks a value that was just read, and fills in its defaults. A word in another letter case is taken as meant,
 * an unknown field is warned of, and wrong values throw an `InputError` that names each one's path and what is allowed.
 */
export function conform<Schema extends z.ZodType>(
  schema: Schema,
  root: unknown,
  warnings: string[],
  subject = 'The file',
): z.output<Schema> {
  const errors: string[] = [];
  const path: (string | number)[] = [];
  const here = (): string => z.core.toDotPath(path) || subject;
  const fail = (message: string): void => {
    if (errors.push(message) === MOST_ERRORS) throw new InputError(errors.join('\n'));
  };

  function check(shape: Shape, value: unknown): unknown {
    if (!allows(shape, value)) {
      const meant = typeof value === 'string' ? inOtherCase(value, shape.enum ?? []) : undefined;
      if (meant === undefined) fail(`${here()} is ${quote(value)}, but must be ${describeShape(shape)}.`);
      return meant;
    }
    if (value === null || !(shape.fields || shape.items)) return value;
    const parent = value as JsonObject;
    for (const name of shape.required ?? []) {
      const field = shape.fields?.get(name);
      if (field && !(name in parent))
        fail(`${z.core.toDotPath([...path, name])} is missing; it must be ${describeShape(field)}.`);
    }
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(parent)) {
      const field = shape.fields?.get(key as string) ?? shape.items;
      if (field) {
        path.push(key);
        parent[key] = check(field, parent[key]);
        path.pop();
      } else {
        const hint = hintFor(key as string, shape);
        warnings.push(`${here()} has an unknown field ${quote(key)}, which was ignored.${hint}`);
      }
    }
    return value;
  }

  check(shapeOf(schema), root);
  if (errors.length > 0) throw new InputError(errors.join('\n'));
  // What is left for zod to refuse are the rules that span several fields.
  const result = schema.safeParse(root);
  if (result.success) return result.data;
  throw new InputError(
    result.error.issues.map(({ path, message }) => `${z.core.toDotPath(path)} ${message}.`).join('\n'),
  );
}

/** For a field that `shape` lacks: the part of it that has the field, or else a likely spelling. */
function hintFor(key: string, { fields = new Map() }: Shape): string {
  const homes = [...fields].flatMap(([name, field]) => (field.fields?.has(key) ? [`${name}.${key}`] : []));
  return homes.length > 0 ? ` Did you mean ${listChoices(homes)}?` : suggestion(key, [...fields.keys()]);
}

/** The one of `words` that differs from `word` at most in letter case and surrounding spaces. */
export function inOtherCase<Word>(word: string, words: readonly Word[]): Word | undefined {
  const lower = word.trim().toLowerCase();
  return words.find((other) => typeof other === 'string' && other.toLowerCase() === lower);
}
