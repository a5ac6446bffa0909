import { marked } from 'marked';

/** The HTML elements that a Markdown renderer makes of some text. */
export const elementsIn = (markdown) => [...marked.parse(markdown).matchAll(/<(\w+)/g)].map(([, name]) => name);

/** Each table's rows, as the text of their cells. */
export const tablesIn = (markdown) =>
  marked
    .lexer(markdown)
    .filter(({ type }) => type === 'table')
    .map(({ rows }) => rows.map((row) => row.map(({ tokens }) => tokens.map(({ text }) => text).join(''))));
