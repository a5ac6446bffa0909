import { distance } from 'fastest-levenshtein';
import { escapeBidi } from '../../text/escape.ts';

const MAX_QUOTED_LENGTH = 60;

/** A value from a file, short and with its control characters escaped, for use in a message. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
  const short = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return escapeBidi(short).replace(/\p{Cc}/gu, '\uFFFD');
}

/** ` Did you mean "x"?` if one of `known` is a likely spelling of `word`, or else nothing. */
export function suggestion(word: string, known: readonly string[]): string {
  if (word.length > MAX_QUOTED_LENGTH) return '';
  const lower = word.toLowerCase();
  const gap = (other: string): number =>
    lower.length > 2 && other.includes(lower) ? Math.min(2, distance(lower, other)) : distance(lower, other);
  const [best] = known.map((name) => ({ name, gap: gap(name.toLowerCase()) })).sort((a, b) => a.gap - b.gap);
  return best && best.gap <= Math.max(word.length > 3 ? 2 : 1, word.length / 3) ? ` Did you mean "${best.name}"?` : '';
}

const choices = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** `"a", "b" or "c"`. */
export const listChoices = (values: readonly unknown[]): string => choices.format(values.map(quote));

/** The first `max` sentences, then one that counts the rest. */
export function truncateMessages(sentences: string[], max: number): string[] {
  const rest = sentences.length - max;
  return rest > 1 ? [...sentences.slice(0, max), `There are ${rest} more like these.`] : sentences;
}

/** "1 animation", "3 animations". */
export function counted(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString('en-GB')} ${amount === 1 ? one : many}`;
}
