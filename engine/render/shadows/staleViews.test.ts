import { expect, test } from 'vitest';
import { PLAIN_CASTING } from '../../shadows/casting.ts';
import { findStaleViews, noteContents } from './staleViews.ts';

const NO_CHANGES = { extent: 'boxes', boxes: [] };
const viewport = { x: 0, y: 0, width: 64, height: 64 };

/** Draws a frame with each light in layer 0 of its texture, and returns the lights that were stale. */
function draw(textureByLight) {
  const sources = Object.entries(textureByLight).map(([id, map]) => ({
    light: { id },
    map,
    views: [{ layer: 0, viewport, clipFromWorld: [id] }],
  }));
  const stale = sources.flatMap((source) => findStaleViews(source, PLAIN_CASTING, NO_CHANGES));
  const jobs = stale.map((view) => ({ ...view, instances: 0 }));
  noteContents(sources, jobs, 1);
  return stale.map(({ source }) => source.light.id);
}

test('a light that returns to a shared texture is drawn again, since another has drawn over its place', () => {
  const [small, large] = [{ contents: new Map() }, { contents: new Map() }];
  expect(draw({ a: small, b: large })).toEqual(['a', 'b']);
  expect(draw({ a: small, b: large })).toEqual([]);
  expect(draw({ a: large, b: small })).toEqual(['a', 'b']);
  expect(draw({ a: small, b: large })).toEqual(['a', 'b']);
});
