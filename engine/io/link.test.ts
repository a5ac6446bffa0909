import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../scene/inputError.ts';
import { createScene } from '../scene/schema.ts';
import { decodeLink, encodeLink } from './link.ts';
import { ASSETS } from './testing/assets.ts';
import { fullScene, HOSTILE } from './testing/scenes.ts';

const scene = createScene({ name: `${HOSTILE} 影`, lights: [{ id: 'a', type: 'spot', cookie: 'builtin:window' }] });
const link = encodeLink(scene);

/** The documented format, built with Node's own zlib. */
const linkOf = (content) =>
  `#scene=1.${createHash('sha256').update(content).digest('hex').slice(0, 8)}.${deflateRawSync(content).toString('base64url')}`;

test('a link survives a URL and gives the scene back', () => {
  expect(decodeLink(new URL(`https://example.com/a/${link}`).hash)).toEqual({ scene, warnings: [] });
  expect(decodeLink(linkOf('{"format":"shadowscope-scene","version":1}')).scene).toEqual(createScene());
});

test('a scene that uses an imported asset is refused by its name', () => {
  expect(() => encodeLink(fullScene())).toThrow('this scene uses pixel.png and triangle');
  expect(encodeLink({ ...scene, assets: ASSETS })).toBe(link);
});

test('its size is capped, packed and unpacked', () => {
  const noise = Array.from({ length: 2000 }, (_, i) => createHash('sha256').update(`${i}`).digest('hex')).join('');
  expect(() => encodeLink(createScene({ notes: noise }))).toThrow('too large for a link');
  expect(() => encodeLink(createScene({ notes: ' '.repeat(3e6) }))).toThrow('too large for a link');
  expect(() => decodeLink(linkOf(' '.repeat(4e7)))).toThrow('too large for a link');
  const padded = (length) => linkOf('{"format":"shadowscope-scene","version":1}'.padEnd(length));
  expect(decodeLink(padded(2 ** 21)).scene).toEqual(createScene());
  expect(() => decodeLink(padded(2 ** 21 + 1))).toThrow('too large for a link');
  expect(() => decodeLink(link + 'A'.repeat(64_000))).toThrow('too large');
});

test('a newer link says so', () => {
  expect(() => decodeLink('#scene=2.anything')).toThrow('newer version');
});

test('any change to a link gives the same scene or a clear error', () => {
  const changed = fc
    .tuple(fc.nat(link.length), fc.nat(link.length), fc.string({ unit: 'binary', maxLength: 4 }))
    .map(([at, cut, text]) => link.slice(0, at) + text + link.slice(at + (cut % 3 ? cut % 3 : cut)));
  const made = fc.oneof(fc.json(), fc.uint8Array()).map(linkOf);
  const property = fc.property(fc.oneof(changed, made, fc.string()), (fragment) => {
    try {
      expect(decodeLink(fragment).scene).toEqual(scene);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
