import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import type { CustomShader } from '../../../engine/index.ts';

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

const HLSL_KEYWORDS =
  'break case cbuffer column_major const continue default discard do else for if in inline inout namespace out register return row_major static struct switch typedef using while';

/** Near enough for Metal too. */
const hlsl = simpleMode({
  start: [
    { regex: /\/\/.*/, token: 'comment' },
    { regex: /\/\*/, token: 'comment', push: 'comment' },
    { regex: /#\s*\w+/, token: 'meta' },
    { regex: /"[^"]*"/, token: 'string' },
    { regex: new RegExp(`(?:${HLSL_KEYWORDS.replaceAll(' ', '|')})\\b`), token: 'keyword' },
    { regex: /(?:true|false|0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[fhu]?)(?!\w)/i, token: 'number' },
    { regex: /B3D\w+/, token: 'variableName.standard' },
    { regex: /(?:void|(?:bool|u?int|half|float|min16float)(?:[1-4](?:x[1-4])?)?|[A-Z][a-z]\w*)\b/, token: 'typeName' },
    { regex: /\w+/, token: 'variableName' },
    { regex: /[{[(]/, indent: true },
    { regex: /[}\])]/, dedent: true },
  ],
  comment: [
    { regex: /\*\//, token: 'comment', pop: true },
    { regex: /[^*]+|./, token: 'comment' },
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

export type Language = CustomShader['language'] | 'manifest';

export const LANGUAGE_TITLES: Record<Language, string> = { wgsl: 'WGSL', hlsl: 'HLSL', manifest: 'Manifest' };

export const LANGUAGES: Record<Language, Extension> = {
  wgsl: [StreamLanguage.define(wgsl), highlighting],
  hlsl: [StreamLanguage.define(hlsl), highlighting],
  manifest: [StreamLanguage.define(manifest), highlighting],
};
