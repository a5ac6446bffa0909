import * as z from 'zod';
import { InputError } from '../../scene/inputError.ts';
import { isObject, type JsonObject } from './read.ts';
import { describeShape, type Shape, shapeOf } from './shape.ts';
import { listChoices, quote, suggestion } from './wording.ts';

/** Enough to correct a hand-written file in one pass. A generated file with the same fault throughout is refused at once. */
const MAX_ERRORS = 10;

type Schema = z.core.$ZodType;

/**
 * Parses a value that was just read, filling in its defaults. A word in another letter case is accepted, an unknown
 * field gets a warning, and wrong values throw an `InputError` that names each one's path and what is allowed.
 *
 * zod is given the fields one at a time first, because it cannot stop at the tenth issue: on 100,000 faulty entities
 * it takes 11 s and 900 MiB to collect them all.
 */
export function conform<Root extends z.ZodType>(
  rootSchema: Root,
  root: unknown,
  warnings: string[],
  subject = 'The file',
): z.output<Root> {
  const errors = new Set<string>();
  const path: PropertyKey[] = [];
  const report = (issues: readonly z.core.$ZodIssue[]): void => {
    for (const issue of issues) {
      const at = [...path, ...issue.path];
      errors.add(`${z.core.toDotPath(at) || subject} ${describeIssue(issue, shapeAt(rootSchema, at))}.`);
      if (errors.size === MAX_ERRORS) throw new InputError([...errors].join('\n'));
    }
  };

  /** Returns the value to keep. */
  function visit(schema: Schema, value: unknown): unknown {
    const parts = partsOf(schema, value);
    if (!parts) {
      if (z.validate(schema, value)) return value;
      const meant = typeof value === 'string' && matchIgnoringCase(value, shapeAt(rootSchema, path)?.enum ?? []);
      if (meant) return meant;
      report(z.safeParse(schema, value, { reportInput: true }).error?.issues ?? []);
      return value;
    }
    const parent = value as JsonObject;
    for (const key of parts.keys) {
      const part = parts.schemaOf(key);
      if (part) {
        path.push(key);
        parent[key] = visit(part, parent[key]);
        path.pop();
      } else {
        const hint = hintFor(String(key), shapeAt(rootSchema, path));
        warnings.push(
          `${z.core.toDotPath(path) || subject} has an unknown field ${quote(key)}, which was ignored.${hint}`,
        );
      }
    }
    return value;
  }

  visit(rootSchema, root);
  if (errors.size === 0) {
    // Only the rules on a whole object or list can still fail.
    const result = rootSchema.safeParse(root, { reportInput: true });
    if (result.success) return result.data;
    report(result.error.issues);
  }
  throw new InputError([...errors].join('\n'));
}

interface Parts {
  keys: Iterable<string | number>;
  schemaOf(key: string | number): Schema | undefined;
}

/** The items of a list, or the fields that an object has or must have. Undefined for any other value. */
function partsOf(schema: Schema, value: unknown): Parts | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ('innerType' in def) return partsOf(def.innerType, value);
  if (def.type === 'array' && Array.isArray(value)) return { keys: value.keys(), schemaOf: () => def.element };
  if (def.type === 'record' && isObject(value)) return { keys: Object.keys(value), schemaOf: () => def.valueType };
  if (def.type !== 'object' || !isObject(value)) return undefined;
  const missing = shapeOf(schema).required?.filter((name) => !(name in value)) ?? [];
  return {
    keys: [...missing, ...Object.keys(value)],
    schemaOf: (key) => (Object.hasOwn(def.shape, key) ? def.shape[key] : undefined),
  };
}

function shapeAt(root: Schema, path: readonly PropertyKey[]): Shape | undefined {
  return path.reduce<Shape | undefined>((outer, key) => outer?.fields?.get(String(key)) ?? outer?.items, shapeOf(root));
}

/** The words that follow a field's name. */
function describeIssue({ code, input, message }: z.core.$ZodIssue, shape: Shape | undefined): string {
  if (code === 'custom' || !shape) return message;
  return input === undefined
    ? `is missing; it must be ${describeShape(shape)}`
    : `is ${quote(input)}, but must be ${describeShape(shape)}`;
}

/** For a field that `shape` lacks: the part of it that has the field, or else a likely spelling. */
function hintFor(key: string, shape: Shape | undefined): string {
  const fields = shape?.fields ?? new Map<string, Shape>();
  const homes = [...fields].flatMap(([name, field]) => (field.fields?.has(key) ? [`${name}.${key}`] : []));
  const spelling = suggestion(key, [...fields.keys()]);
  if (homes.length === 0) return spelling;
  return spelling ? ` It could be ${listChoices(homes)}.${spelling}` : ` Did you mean ${listChoices(homes)}?`;
}

/** The one of `words` that differs from `word` at most in letter case and surrounding spaces. */
export function matchIgnoringCase<Word>(word: string, words: readonly Word[]): Word | undefined {
  const lower = word.trim().toLowerCase();
  return words.find((other) => typeof other === 'string' && other.toLowerCase() === lower);
}
