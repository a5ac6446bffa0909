/** The index of the bracket that closes the one before `start`. */
function closingBracket(text: string, start: number): number {
  let at = start;
  for (let depth = 1; at < text.length; at++) {
    depth += Number(text[at] === '(') - Number(text[at] === ')');
    if (depth === 0) break;
  }
  return at;
}

const NEGATION = /\(((vec|mat)[\dx]+<\w+>)\(0\) - /g;

/** Slang 2025.15 writes `-(a + b)` as `(vec3<f32>(0) - a + b)`, which compiles and is wrong. A matrix has no such constructor at all. */
function repairNegations(wgsl: string): string {
  return [...wgsl.matchAll(NEGATION)].reduceRight((text, { index, 0: opening, 1: type }) => {
    const start = index + opening.length;
    const end = closingBracket(text, start);
    return `${text.slice(0, index)}(${type}() - (${text.slice(start, end)})${text.slice(end)}`;
  }, wgsl);
}

/** In `f(a < b, c > d)`, WGSL reads `a<b, c>` as a template. A number before the `<` starts none. */
const repairComparisons = (wgsl: string): string => wgsl.replace(/(?<=\w) < (?=.*,.* >)/g, ' + 0 < ');

/** Mends the WGSL that Slang gets wrong. It also passes on HLSL's `precise`, which WGSL lacks. */
export const repairWgsl = (wgsl: string): string => repairComparisons(repairNegations(wgsl)).replace(/\bprecise /g, '');
