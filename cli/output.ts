import stringWidth from 'string-width';
import { unicodeEscape } from '../engine/text/escape.ts';

/** Control characters, and the marks that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Escapes control characters, so that a name from a file cannot control the terminal. The escapes are JSON's, so JSON keeps its meaning. */
function printable(text: string): string {
  return text.replace(UNPRINTABLE, unicodeEscape);
}

/** Results go to standard output, one argument a line. */
export function print(...lines: string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Messages go to standard error. An error may list its causes, one a line. */
export function printMessage(level: 'warning' | 'error', message: string): void {
  const lines = level === 'error' ? message.split('\n') : [message];
  process.stderr.write(`${level}: ${lines.map(printable).join('\n  ')}\n`);
}

/** Lines with their columns lined up, in any script. Columns listed in `rightAligned` hold numbers. */
export function table(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => stringWidth(row[column]))));
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column] - stringWidth(cell));
    return rightAligned.includes(column) ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}
