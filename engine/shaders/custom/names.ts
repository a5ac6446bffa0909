const DECLARATION = /^\s*(?:fn|struct|const|override|alias|var(?:<[^>]*>)?)\s+(\w+)/gm;
const TOP_LEVEL_DECLARATION = /^(?:@.*\) )?(?:fn|struct|const|override|alias|var(?:<[^>]*>)?) (\w+)/gm;
/** The names that the manual gives to custom shaders, and the entry points that pipelines ask for by name. */
const FIXED = /^(?:B3D\w*|PI|Surface|SurfaceInput|s8|\w+_space5|\w+Main)$/;

const namesIn = (code: string, pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, name]) => name);

/**
 * Renames each of the engine's own declarations that the user's code also declares at its top level. A stored shader
 * thus keeps compiling when a later engine takes one of its names.
 */
export function yieldNames(engine: string, user: string): string {
  const declared = new Set(namesIn(withoutBlocks(user), DECLARATION));
  const clashes = namesIn(engine, TOP_LEVEL_DECLARATION).filter((name) => declared.has(name) && !FIXED.test(name));
  return clashes.length === 0 ? engine : engine.replace(new RegExp(`\\b(?:${clashes.join('|')})\\b`, 'g'), '$&_engine');
}

/** Comments become spaces, so that the rest keeps its lines and columns. */
export const withoutComments = (source: string): string =>
  source.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (comment) => comment.replace(/[^\n]/g, ' '));

/** One line for each top-level declaration, without its body. */
export function withoutBlocks(code: string): string {
  let depth = 0;
  return code.replace(/[{};]|[^{};]+/g, (piece) => {
    if (piece === '{') depth++;
    if (piece === '}') depth--;
    if (/^[{};]$/.test(piece)) return '\n';
    return depth === 0 ? piece : '';
  });
}
