import { checkLimit } from '../../limits.ts';

const [LINE_FEED, RETURN, SPACE, HASH, F, V] = Array.from('\n\r #fv', (character) => character.charCodeAt(0));

/** Counts plain `v` and `f` lines from the bytes alone, to refuse in seconds a file that would take a minute to parse. */
export function inspectObj(bytes: Uint8Array): void {
  let vertices = 0;
  let triangles = 0;
  for (let at = 0; at < bytes.length; at++) {
    const keyword = bytes[at + 1] === SPACE ? bytes[at] : 0;
    let words = 0;
    let inComment = false;
    for (; at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN; at++) {
      if (keyword !== F) continue;
      inComment ||= bytes[at] === HASH;
      if (!inComment && bytes[at] > SPACE && bytes[at - 1] === SPACE) words++;
    }
    if (keyword === V) checkLimit('vertices', ++vertices, 'The model');
    if (words > 2) {
      triangles += words - 2;
      checkLimit('triangles', triangles, 'The model');
    }
  }
}
