import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import type { ShaderPart } from './shaderEdits.ts';

const KEYWORDS =
  'alias break case const const_assert continue continuing default diagnostic discard else enable fn for if let loop override requires return struct switch var while';

/** WGSL, with the directives that a custom shader adds to it. */
const wgsl = simpleMode({
  start: [
    { regex: /\/\/.*/, token: 'comment' },
    { regex: /\/\*/, token: 'comment', push: 'comment' },
    { regex: /[#@]\w+/, token: 'meta' },
    { regex: /"[^"]*"/, token: 'string' },
    { regex: new RegExp(`(?:${KEYWORDS.replaceAll(' ', '|')})\\b`), token: 'keyword' },
    { regex: /(?:true|false|0x[\da-fA-F]+[iu]?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[fhiu]?)(?!\w)/, token: 'number' },
    { regex: /B3D\w+/, token: 'variableName.standard' },
    { regex: /(?:bool|[fiu]32|f16|vec[234][fhiu]?|mat[234]x[234][fh]?|array|ptr|[A-Z][a-z]\w*)\b/, token: 'typeName' },
    { regex: /\w+/, token: 'variableName' },
    { regex: /[{[(]/, indent: true },
    { regex: /[}\])]/, dedent: true },
  ],
  // WGSL's block comments nest.
  comment: [
    { regex: /\/\*/, token: 'comment', push: 'comment' },
    { regex: /\*\//, token: 'comment', pop: true },
    { regex: /[^*/]+|./, token: 'comment' },
  ],
  languageData: { commentTokens: { line: '//' }, indentOnInput: /^\s*\}$/ },
});

const manifest = simpleMode({
  start: [
    { regex: /(?:#|;|\/\/).*/, token: 'comment' },
    { regex: /\s*[\w-]+/, token: 'keyword', sol: true },
    { regex: /\w+/, token: 'number' },
  ],
  languageData: { commentTokens: { line: '#' } },
});

const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: '#939dae' },
    { tag: [tags.keyword, tags.meta], color: '#c9a7ff' },
    { tag: [tags.number, tags.string], color: 'var(--warning)' },
    { tag: tags.typeName, color: 'var(--success)' },
    { tag: tags.standard(tags.variableName), color: 'var(--accent)' },
  ]),
);

export const LANGUAGES: Record<ShaderPart, Extension> = {
  source: [StreamLanguage.define(wgsl), highlighting],
  manifest: [StreamLanguage.define(manifest), highlighting],
};
