import { checkLimit } from '../../limits.ts';
import { endOfLine } from './statements.ts';

const [SPACE, HASH, F, V] = Array.from(' #fv', (character) => character.charCodeAt(0));

/** Counts plain `v` and `f` lines from the bytes alone, to refuse a file that is past a limit before any of it is stored. */
export function inspectObj(bytes: Uint8Array): void {
  let vertices = 0;
  let triangles = 0;
  for (let at = 0; at < bytes.length; at++) {
    const keyword = bytes[at + 1] === SPACE ? bytes[at] : 0;
    let words = 0;
    for (let before = 0; keyword === F && bytes[at] >= SPACE && bytes[at] !== HASH; before = bytes[at++])
      if (before === SPACE && bytes[at] > SPACE) words++;
    at = endOfLine(bytes, at);
    if (keyword === V) checkLimit('vertices', ++vertices, 'The model');
    if (words > 2) {
      triangles += words - 2;
      checkLimit('triangles', triangles, 'The model');
    }
  }
}
