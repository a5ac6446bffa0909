import { checkLimit, LIMITS } from '../../limits.ts';

/** One line of an OBJ or MTL file. */
export interface Statement {
  /** In lower case. */
  keyword: string;
  /** All that follows the keyword. A name or a path may hold spaces and "#". */
  text: string;
  line: number;
}

/** Skips blank lines and comments, and joins a line that ends in a backslash to the next. */
export function* statementsOf(bytes: Uint8Array): Generator<Statement> {
  let line = 0;
  let carried = '';
  for (const [, physical] of new TextDecoder().decode(bytes).matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    line++;
    const content = physical.trim();
    if (content.startsWith('#')) continue;
    const length = carried.length + content.length;
    if (length > LIMITS.lineLength) checkLimit('lineLength', length, `Line ${line}`);
    if (content.endsWith('\\')) {
      carried += `${content.slice(0, -1)} `;
      continue;
    }
    const whole = (carried + content).trim();
    carried = '';
    const gap = whole.search(/\s|$/);
    if (gap > 0) yield { keyword: whole.slice(0, gap).toLowerCase(), text: whole.slice(gap).trimStart(), line };
  }
}

/** The words before any comment. */
export function wordsOf(text: string): string[] {
  return text.split('#', 1)[0].match(/\S+/g) ?? [];
}

/** NaN for a word that is no number. Exporters that follow the system's language write decimal commas. */
export const toNumber = (word: string): number => Number(word.replace(',', '.'));

export const numbersOf = (text: string): number[] => wordsOf(text).map(toNumber);

/** A name or a path, without a comment after it or quotes around it. */
export function nameOf(text: string): string {
  return text
    .split(/\s#(?:\s|$)/, 1)[0]
    .trim()
    .replace(/^"(.*)"$/, '$1');
}
