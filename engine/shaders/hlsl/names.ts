import { withoutBlocks, withoutComments } from '../custom/names.ts';

/** The variables and functions that an HLSL text declares at its top level. A `cbuffer`'s members are among them. */
export function globalNames(source: string): string[] {
  const topLevel = withoutBlocks(
    withoutComments(source)
      .replace(/^[ \t]*#.*/gm, '')
      .replace(/\bcbuffer\b[^{;]*\{([^{}]*)\}/g, '$1')
      .replaceAll('(', '{')
      .replaceAll(')', '}'),
  );
  return [...topLevel.matchAll(/(?<=\w\s|[>,])\s*(\w+)[ \t]*(?=[=:[,\n])/g)].map(([, name]) => name);
}

/** The first line that matches, outside comments, or else line 1. Slang's output keeps names, and no lines. */
export function lineMatching(source: string, pattern: RegExp): number {
  const code = withoutComments(source);
  return code.slice(0, Math.max(code.search(pattern), 0)).split('\n').length;
}

/** The user's name for one in Slang's output, which numbers them all. */
export const unnumbered = (name: string): string => name.replace(/_\d+$/, '');
