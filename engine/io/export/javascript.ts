import { unicodeEscape } from '../../text/escape.ts';

/** Nine figures tell any two 32-bit floats apart. */
export const number = (value: number): string => String(Number(value.toPrecision(9)));
export const numbers = (values: readonly number[]): string => values.map(number).join(', ');

/** A JavaScript string literal, escaped so that it is safe inside a page's script element. */
export const literal = (text: string): string =>
  JSON.stringify(text).replace(/[<\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, unicodeEscape);

export const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);
