import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../scene/inputError.ts';
import { checkLimit, LIMITS } from '../limits.ts';
import { quote } from './wording.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Bounds memory. An object counts for more than a number, because two bytes of text become one with all its defaults. */
const OBJECT_WEIGHT = 16;
const MAX_WEIGHT = LIMITS.entities * 160;

const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not a value; names and text need double quotes',
  PropertyNameExpected: 'a field name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the closing }',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfNumber: 'a number is cut short',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
};

/** Reads JSON as people type it: with a byte-order mark, comments and trailing commas. */
export function readJson(source: string | Uint8Array, warnings: string[]): unknown {
  checkLimit('fileBytes', source.length, 'The file');
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decodeText(source);
  if (text.trim() === '') throw new InputError('The file is empty.');

  const root: unknown[] = [];
  const open: (unknown[] | JsonObject)[] = [root];
  let key = '';
  let weight = 0;
  const add = (value: unknown): void => {
    weight += isObject(value) ? OBJECT_WEIGHT : 1;
    if (weight > MAX_WEIGHT) throw new InputError('The file holds more values than the largest scene allowed could.');
    const parent = open[open.length - 1];
    if (!Array.isArray(parent)) parent[key] = value;
    else if (parent.push(value) > LIMITS.entities) checkLimit('entities', parent.length, 'A list in the file');
  };
  // The parser recurses, so the depth is checked on the way down.
  const begin = (value: unknown[] | JsonObject): void => {
    checkLimit('nesting', open.length, 'The file');
    add(value);
    open.push(value);
  };
  visit(
    text,
    {
      // With no prototype, a field called __proto__ is a field like any other.
      onObjectBegin: () => begin(Object.setPrototypeOf({}, null)),
      onArrayBegin: () => begin([]),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty: (name, _offset, _length, line) => {
        key = name;
        if (name in open[open.length - 1]) warnings.push(`Line ${line + 1} sets ${quote(name)} again; the last wins.`);
      },
      onError: (code, offset, _length, line, column) => {
        // Python's json module writes these.
        const notFinite = /^-?(NaN|Infinity)\b/.exec(text.slice(offset, offset + 10))?.[0];
        const cause = notFinite
          ? `${notFinite} is not a number that JSON allows`
          : (SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'this character is not allowed here');
        throw new InputError(`The file is not valid JSON at line ${line + 1}, column ${column + 1}: ${cause}.`);
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('The file is not UTF-8 text. If it is a scene, save it again as UTF-8.');
  }
}
