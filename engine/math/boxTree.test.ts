import fc from 'fast-check';
import { Box3, Frustum, Matrix4, WebGPUCoordinateSystem } from 'three';
import { expect, test } from 'vitest';
import { anyCamera, threeCamera, vector } from '../testing/frusta.ts';
import { box, forAll } from '../testing/random.ts';
import { BoxTree, clipPlanes } from './boxTree.ts';

const COUNT = 150;
const anySlot = fc.record({ bounds: box(4, 3), flags: fc.nat(3) });
const threeBox = ({ min, max }) => new Box3(vector(min), vector(max));

test('after any edits, culling finds the flagged boxes that three.js finds, and the bounds hold them all', () => {
  const inputs = {
    camera: anyCamera,
    kinds: fc.array(anySlot, { minLength: 5, maxLength: 9 }),
    edits: fc.array(fc.tuple(fc.nat(COUNT - 1), anySlot)),
    mask: fc.integer({ min: 1, max: 3 }),
    cut: fc.tuple(fc.nat(COUNT - 1), fc.nat(COUNT)),
  };
  let total = 0;
  const check = ({ camera, kinds, edits, mask, cut }) => {
    const three = threeCamera(camera, 1.5);
    const matrix = new Matrix4().multiplyMatrices(three.projectionMatrix, three.matrixWorldInverse);
    const frustum = new Frustum().setFromProjectionMatrix(matrix, WebGPUCoordinateSystem);
    let set = new BoxTree(COUNT);
    let items = [];
    const place = (item, { bounds, flags }) => {
      // Along a line, so that whole runs of items fall inside or outside the view.
      const placed = threeBox(bounds).translate(vector([(item - COUNT / 2) / 2, 0, 0]));
      items[item] = { placed, flags };
      set.set(item, Float64Array.of(0, 0, 0, 0, 0, 0, ...placed.min, ...placed.max), 1, flags);
    };
    const compare = () => {
      const out = new Uint32Array(COUNT + 2);
      const end = set.cull(clipPlanes(matrix.elements), mask, out, 2);
      const seen = [...items.keys()].filter((i) => items[i].flags & mask && frustum.intersectsBox(items[i].placed));
      expect([...out.subarray(2, end)]).toEqual(seen);
      const all = items.reduce((union, { placed, flags }) => (flags & mask ? union.union(placed) : union), new Box3());
      expect(set.bounds(mask)).toEqual({ min: all.min.toArray(), max: all.max.toArray() });
      total += seen.length;
    };
    for (let item = 0; item < COUNT; item++) place(item, kinds[item % kinds.length]);
    compare();
    for (const edit of edits) place(...edit);
    compare();

    // Some items leave while an edit is not yet fitted, and then as many arrive in their place.
    place(0, kinds[1]);
    const left = [...items.keys()].toSpliced(...cut);
    set = set.rearranged(Int32Array.from(left));
    items = left.map((old) => items[old]);
    compare();
    const gap = Array(COUNT - left.length).fill(-1);
    const grown = [...items.keys()].toSpliced(cut[0], 0, ...gap);
    set = set.rearranged(Int32Array.from(grown));
    items = grown.map((old) => items[old]);
    for (const [item, old] of grown.entries()) if (old < 0) place(item, kinds[0]);
    compare();
  };
  forAll(inputs, check, 100);
  expect(total).toBeGreaterThan(1000);
});

test('a set with no flagged item has empty bounds and nothing in view', () => {
  const set = new BoxTree(1);
  set.set(0, Float64Array.of(0, 0, 0, 1, 1, 1), 0, 0);
  expect(threeBox(set.bounds(255)).isEmpty()).toBe(true);
  expect(set.cull(clipPlanes(new Matrix4().elements), 255, new Uint32Array(1), 0)).toBe(0);
});
