import { escapeBidi } from '../../text/escape.ts';

const longestBackticks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

/** Text on one line, with nothing in it that a terminal or an editor would act on. */
export const oneLine = (text: string): string => escapeBidi(text).replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** A user's text as a code span, where no tracker makes a link, a mention or markup of it. */
export function code(text: string): string {
  const line = oneLine(text).trim();
  const fence = '`'.repeat(longestBackticks(line) + 1);
  const gap = line.includes('`') ? ' ' : '';
  return line && `${fence}${gap}${line}${gap}${fence}`;
}

/** A user's lines as a fenced block that nothing in them can close. */
export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return [`${fence}text`, ...text.split(/\r\n|\r|\n/).map(oneLine), fence].join('\n');
}

export function table(header: string[], rows: string[][]): string {
  // Parsers disagree on a backslash before an escaped bar, so a space keeps the two apart.
  const cell = (text: string): string => text.replaceAll('\\|', '\\ |').replaceAll('|', '\\|');
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

/** Joins the blocks that are there into a document. */
export const blocks = (...parts: (string | false | null)[]): string => `${parts.filter(Boolean).join('\n\n')}\n`;
