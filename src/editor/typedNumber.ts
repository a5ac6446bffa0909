import { notify } from './notices.ts';

const PLAIN = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** One comma before three digits may be a decimal comma or a thousands separator. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** Thousands with one separator throughout, and then perhaps a fraction after another mark. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?$/;

/**
 * The numbers that a text can mean: none, one, or two if it is ambiguous. A single point is always a decimal point,
 * since that is how the editor writes numbers.
 */
export function numberReadings(typed: string): number[] {
  const text = typed.trim().replaceAll('−', '-');
  const read = (digits: string): number => Number(digits.replace(',', '.'));
  if (AMBIGUOUS.test(text)) return [read(text.replace(',', '')), read(text)];
  if (PLAIN.test(text)) return [read(text)];
  const separator = GROUPED.exec(text)?.[1];
  return separator ? [read(text.replaceAll(separator, ''))] : [];
}

/** The number typed into the field called `name`, or NaN if it is none. If it is ambiguous, says so and returns null. */
export function readTypedNumber(name: string, text: string): number | null {
  const [first = Number.NaN, second] = numberReadings(text);
  if (second === undefined) return first;
  notify({
    id: 'refused-edit',
    tone: 'info',
    title: `${name}: “${text.trim()}” could mean ${first} or ${second}`,
    detail: 'It was not used. Type it with no comma.',
  });
  return null;
}
