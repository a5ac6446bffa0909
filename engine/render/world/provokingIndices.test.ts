import { PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { createMesh } from '../../scene/mesh.ts';
import { chooser } from '../../testing/edits.ts';
import { provokingIndices } from './provokingIndices.ts';

function meshOf(indices, partSizes?) {
  const positions = new Float32Array((Math.max(...indices) + 1) * 3);
  return createMesh({ positions, normals: positions, indices: Uint32Array.from(indices), partSizes });
}

test('each triangle keeps its vertices in their order, starts with a corner of its own, and stays in its part', () => {
  const { between } = chooser(5);
  for (const vertexCount of [1, 3, 40, 900]) {
    const indices = Array.from({ length: 600 }, () => Math.floor(between(0, vertexCount)));
    const corners = [...provokingIndices(meshOf(indices, [201, 0, 399]), 3000)].map((corner) => corner - 3000);
    expect(corners.map((corner) => indices[corner])).toEqual(indices);
    expect(corners.every((named, corner) => corner % 3 !== 0 || named === corner)).toBe(true);
    expect(corners.every((named, corner) => named < 201 === corner < 201)).toBe(true);
  }
});

test('a corner takes the nearer of the first corners that have its vertex', () => {
  // Vertex 0 starts the first triangle and the last, and no triangle starts with 1, 2 or 5.
  const mesh = meshOf([0, 1, 2, 3, 0, 2, 4, 5, 0, 0, 5, 1]);
  expect([...provokingIndices(mesh, 0)]).toEqual([0, 11, 5, 3, 0, 5, 6, 10, 9, 9, 10, 11]);
});

test('a grid needs a vertex for each triangle, and one more only where no triangle starts', () => {
  const indices = [...new PlaneGeometry(1, 1, 20, 20).index.array];
  const starts = new Set(indices.filter((_, corner) => corner % 3 === 0));
  expect(new Set(provokingIndices(meshOf(indices), 0)).size).toBe(800 + 21 ** 2 - starts.size);
});
