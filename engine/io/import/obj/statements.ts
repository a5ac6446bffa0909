import { checkLimit, LIMITS } from '../../limits.ts';

/** One line of an OBJ or MTL file. */
export interface Statement {
  /** In lower case. */
  keyword: string;
  /** All that follows the keyword. A name or a path may hold spaces and "#". */
  text: string;
  line: number;
}

const [LINE_FEED, RETURN] = [10, 13];

/** Where the line that holds that byte ends. */
export function endOfLine(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
  return at;
}

/**
 * Skips blank lines and comments, and joins a line that ends in a backslash to the next. `takeLine` is offered each
 * statement's first byte. It returns where that line ends if it has dealt with it, and otherwise -1.
 */
export function* statementsOf(bytes: Uint8Array, takeLine: (start: number) => number = () => -1): Generator<Statement> {
  const decoder = new TextDecoder();
  let carried = '';
  for (let line = 1, next = 0; next <= bytes.length; line++) {
    const start = next;
    const taken = carried === '' ? takeLine(start) : -1;
    const end = endOfLine(bytes, Math.max(start, taken));
    next = end + (bytes[end] === RETURN && bytes[end + 1] === LINE_FEED ? 2 : 1);
    if (taken >= 0) continue;
    const content = decoder.decode(bytes.subarray(start, end)).trim();
    if (content.startsWith('#')) continue;
    const length = carried.length + content.length;
    if (length > LIMITS.lineLength) checkLimit('lineLength', length, `Line ${line}`);
    const goesOn = content.endsWith('\\');
    carried += goesOn ? `${content.slice(0, -1)} ` : content;
    if (goesOn && next <= bytes.length) continue;
    const whole = carried.trim();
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
