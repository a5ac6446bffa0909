import { expect, test } from 'vitest';
import { createMesh } from './mesh.ts';
import { resolveMesh } from './primitives.ts';
import { isSolid } from './solids.ts';

const box = resolveMesh('box', {});

test.each([
  ['box', true],
  ['sphere', true],
  ['cylinder', true],
  ['cone', true],
  ['torus', true],
  ['plane', false],
  ['grid', false],
])('%s: %s', (name, solid) => expect(isSolid(resolveMesh(name, {}), 0)).toBe(solid));

test('a box with a triangle missing, turned inside out or split between two materials is not solid', () => {
  for (const change of [
    { indices: box.indices.slice(3) },
    { indices: box.indices.toReversed() },
    { partSizes: [18, 18] },
  ])
    expect(isSolid(createMesh({ ...box, ...change }), 0)).toBe(false);
});

test('a small inside-out shell beside a large solid one is found', () => {
  const positions = Float32Array.from([...box.positions, ...box.positions.map((value) => value / 4 + 2)]);
  const second = box.indices.map((index) => index + box.positions.length / 3);
  const pair = (more) => createMesh({ positions, indices: Uint32Array.from([...box.indices, ...more]) });
  expect(isSolid(pair(second), 0)).toBe(true);
  expect(isSolid(pair(second.toReversed()), 0)).toBe(false);
});
