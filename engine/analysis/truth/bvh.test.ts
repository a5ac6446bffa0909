import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildBvh, COUNT_BITS, COUNT_MASK, NODE_WORDS } from './bvh.ts';

const holds = (box, point) => point.every((value, axis) => box[axis] <= value && value <= box[axis + 3]);

/** Walks as the shader does, and returns the items of the leaves that it reaches. */
function walk({ nodes, order }, enters) {
  const words = new Uint32Array(nodes.buffer);
  const found = [];
  let visited = 0;
  for (let at = 0; at < nodes.length; visited++) {
    if (!enters([...nodes.subarray(at, at + 3), ...nodes.subarray(at + 4, at + 7)])) {
      at = words[at + 3] * NODE_WORDS;
      continue;
    }
    const first = words[at + 7] >> COUNT_BITS;
    found.push(...order.subarray(first, first + (words[at + 7] & COUNT_MASK)));
    at += NODE_WORDS;
  }
  return { found, visited };
}

const triple = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const box = fc.tuple(triple(-6, 6), triple(0, 6)).map(([min, size]) => [...min, ...min.map((v, i) => v + size[i])]);

test('a walk finds every box that holds a point, and lists each item once', () =>
  fc.assert(
    fc.asyncProperty(fc.array(box, { maxLength: 80, size: 'max' }), triple(-6, 9), async (boxes, point) => {
      const bvh = await buildBvh(Float32Array.from(boxes.flat()), 4);
      expect(walk(bvh, () => true).found.sort((a, b) => a - b)).toEqual([...boxes.keys()]);
      const holding = [...boxes.keys()].filter((item) => holds(boxes[item], point));
      expect(walk(bvh, (bounds) => holds(bounds, point)).found).toEqual(expect.arrayContaining(holding));
    }),
  ));

test('boxes that all coincide are still split into leaves', async () => {
  const bvh = await buildBvh(Float32Array.from(Array(100).fill([0, 0, 0, 1, 1, 1]).flat()), 4);
  expect(new Set(walk(bvh, () => true).found).size).toBe(100);
});

test('a walk through a grid of 65,536 boxes visits about two nodes for each of 16 levels', async () => {
  const boxes = Array.from({ length: 2 ** 16 }, (_, i) => [i % 256, 0, i >> 8, (i % 256) + 0.5, 1, (i >> 8) + 0.5]);
  const bvh = await buildBvh(Float32Array.from(boxes.flat()), 1);
  const { found, visited } = walk(bvh, (bounds) => holds(bounds, [100.2, 0.5, 37.2]));
  expect(found).toEqual([37 * 256 + 100]);
  expect(visited).toBeLessThan(45);
});
