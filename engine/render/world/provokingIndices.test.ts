import { PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { chooser } from '../../testing/edits.ts';
import { provokingIndices } from './provokingIndices.ts';

test('each triangle keeps its vertices in their order, and starts with a corner of its own', () => {
  const { between } = chooser(5);
  for (const vertexCount of [1, 3, 40, 900]) {
    const indices = Uint32Array.from({ length: 600 }, () => Math.floor(between(0, vertexCount)));
    const corners = provokingIndices(indices, vertexCount);
    expect(corners.map((corner) => indices[corner])).toEqual(indices);
    expect(corners.every((named, corner) => corner % 3 !== 0 || named === corner)).toBe(true);
  }
});

test('a corner takes the nearer of the first corners that have its vertex', () => {
  // Vertex 0 starts the first triangle and the last, and no triangle starts with 1, 2 or 5.
  const indices = Uint32Array.of(0, 1, 2, 3, 0, 2, 4, 5, 0, 0, 5, 1);
  expect([...provokingIndices(indices, 6)]).toEqual([0, 11, 5, 3, 0, 5, 6, 10, 9, 9, 10, 11]);
});

test('a grid needs a vertex for each triangle, and one more only where no triangle starts', () => {
  const indices = Uint32Array.from(new PlaneGeometry(1, 1, 20, 20).index.array);
  const starts = new Set(indices.filter((_, corner) => corner % 3 === 0));
  expect(new Set(provokingIndices(indices, 21 ** 2)).size).toBe(800 + 21 ** 2 - starts.size);
});
