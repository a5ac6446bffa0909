/** One character as JSON and JavaScript escape it: `\u202e`. */
export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells out the marks that reorder text, such as U+202E, so that a name cannot disguise what follows it. */
export const escapeBidi = (text: string): string => text.replace(/\p{Bidi_Control}/gu, unicodeEscape);
