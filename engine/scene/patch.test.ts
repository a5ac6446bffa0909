import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyPatch, diffScenes, invertPatch, withoutOverlap } from './patch.ts';
import { createScene } from './schema.ts';

// Few ids and few values, so that random scenes have much in common.
const small = fc.integer({ min: 1, max: 3 });
const vector = fc.tuple(small, small, fc.constant(0));
const listOf = (fields) =>
  fc.uniqueArray(fc.record({ id: fc.constantFrom(...'abcdef', '__proto__'), ...fields }), { selector: ({ id }) => id });
const camera = fc.record({ fov: small, position: vector });
const layers = fc.array(fc.record({ image: fc.constant('builtin:tiles'), gain: small }), { maxLength: 2 });
const BYTES = new Uint8Array([1, 2, 3]);
const asset = fc.record({ type: fc.constant('mesh'), name: fc.constantFrom('x', 'y'), bytes: fc.constant(BYTES) });
const scenes = fc
  .record({
    notes: fc.constantFrom('', 'Note'),
    settings: fc.record({ shadowLightLimit: small, exposure: small }),
    fog: fc.record({ density: small }),
    camera,
    cameras: fc.array(camera, { maxLength: 2 }),
    lights: listOf({ type: fc.constant('spot'), intensity: small, shadows: fc.record({ priority: small }) }),
    entities: listOf({
      position: vector,
      material: fc.record({ layers }),
      particles: fc.option(fc.record({ count: small })),
    }),
    shaders: listOf({ source: fc.constantFrom('p', 'q') }),
    assets: fc.dictionary(fc.constantFrom('asset:1', 'asset:2'), asset),
  })
  .map(createScene);
const forScenes = (check) => fc.assert(fc.property(scenes, scenes, scenes, check), { seed: 12, numRuns: 80 });

const LISTS = ['lights', 'entities', 'shaders'];
const idsOf = (list) => list.map(({ id }) => id);
const withEntities = (ids) => createScene({ entities: [...ids].map((id) => ({ id })) });

/** Every plain value of a scene by its path, in which an item of a list goes by its id if it has one. */
function leaves(value, path = '') {
  if (typeof value !== 'object' || value === null || typeof value[0] === 'number') return [[path, String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}/${inner?.id ?? key}`));
}

describe('between any scenes', () => {
  test('a patch leads from one to the other, and its inverse leads back', () => {
    forScenes((a, b) => {
      const copies = structuredClone([a, b]);
      const patch = diffScenes(a, b);
      expect(applyPatch(a, patch)).toEqual(b);
      expect(applyPatch(b, invertPatch(patch))).toEqual(a);
      expect([a, b]).toEqual(copies);
    });
  });

  test('equal scenes have no patch, and a patch keeps the objects of what is equal', () => {
    forScenes((a, b) => {
      expect(diffScenes(a, { ...structuredClone(a), assets: { ...a.assets } })).toBeUndefined();
      const patched = applyPatch(a, diffScenes(a, b));
      const pairs = ['settings', 'fog', 'camera', 'cameras', ...LISTS].map((key) => [a[key], patched[key]]);
      for (const light of a.lights) {
        const other = patched.lights.find(({ id }) => id === light.id);
        pairs.push([light, other], [light.shadows, other?.shadows], [light.position, other?.position]);
      }
      for (const [old, now] of pairs) if (JSON.stringify(old) === JSON.stringify(now)) expect(now).toBe(old);
    });
  });

  test('on a third scene, a patch adds and removes only its own items, and repeats no id', () => {
    forScenes((a, b, c) => {
      const patched = applyPatch(c, diffScenes(a, b));
      for (const list of LISTS) {
        const [inA, inB, inC] = [a, b, c].map((scene) => idsOf(scene[list]));
        const kept = inC.filter((id) => inB.includes(id) || !inA.includes(id));
        const expected = new Set([...kept, ...inB.filter((id) => !inA.includes(id))]);
        expect(idsOf(patched[list]).toSorted()).toEqual([...expected].sort());
      }
    });
  });

  test('without its overlap, an inverse keeps what a later patch changed, and takes back the rest', () => {
    forScenes((a, b, c) => {
      const rest = withoutOverlap(diffScenes(a, b), diffScenes(b, c));
      const undone = applyPatch(c, rest && invertPatch(rest));
      const [inA, inB, inC, result] = [a, b, c, undone].map((scene) => new Map(leaves(scene)));
      for (const [path, value] of inC) {
        const [, list, id] = path.split('/');
        const addedByFirst = LISTS.includes(list) && !idsOf(a[list]).includes(id) && idsOf(b[list]).includes(id);
        if (addedByFirst) expect(result.has(path)).toBe(false);
        else if (inB.get(path) !== value) expect(result.get(path), path).toBe(value);
        else if (/^\/(settings|fog|camera|lights|shaders)\//.test(path))
          expect(result.get(path), path).toBe(inA.get(path));
      }
    });
  });
});

test('a patch holds only what changed, however long the list', () => {
  const scene = withEntities(Array.from({ length: 1000 }, (_, i) => `e${i}`));
  const [first, ...others] = scene.entities;
  const entities = [...others.with(499, { ...others[499], visible: false }), first];
  const { parts } = diffScenes(scene, { ...scene, entities });
  expect([...parts.keys()]).toEqual(['entities']);
  expect(parts.get('entities')).toEqual({
    kind: 'list',
    parts: new Map([
      ['e500', { kind: 'object', parts: new Map([['visible', { kind: 'value', before: true, after: false }]]) }],
    ]),
    left: [{ id: 'e0', after: null, index: 0 }],
    taken: [{ id: 'e0', after: 'e999', index: 999 }],
  });
});

test.each([
  ['follows its old neighbour', 'ad', 'abcd', 'xyadz', 'xyabcdz'],
  ['takes its old index if that neighbour is gone', 'xad', 'xabcd', 'xydz', 'xybcdz'],
  ['is removed by its id, whatever has taken its index', 'abc', 'ac', 'xabc', 'xac'],
  ['is not added twice', 'ac', 'abc', 'acb', 'acb'],
  ['moves past what was added since', 'abc', 'bca', 'axbcy', 'xbcay'],
])('an item %s', (_, from, to, onto, expected) => {
  const patched = applyPatch(withEntities(onto), diffScenes(withEntities(from), withEntities(to)));
  expect(idsOf(patched.entities).join('')).toBe(expected);
});

test('a change by index is skipped in a list of another length', () => {
  const withCameras = (...fovs) => createScene({ cameras: fovs.map((fov) => ({ fov })) });
  const other = withCameras(20);
  expect(applyPatch(other, diffScenes(withCameras(10, 20), withCameras(11, 20)))).toBe(other);
});
