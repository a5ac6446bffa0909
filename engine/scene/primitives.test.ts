import { Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectClose } from '../testing/random.ts';
import { encodeMesh } from './mesh.ts';
import { resolveMesh } from './primitives.ts';

const { PI } = Math;

test.each([
  ['box', 1, 6],
  ['plane', 0, 1],
  ['grid', 0, 1],
  ['sphere', 1, PI],
  ['cylinder', 1, 1.5 * PI],
  ['cone', 1, PI / 4 + (PI / 2) * Math.hypot(0.5, 1)],
  ['torus', 0.24, 4 * PI * PI * 0.38 * 0.12],
])('a %s is 1 m across and %d m high, with the right area, and faces the way its normals do', (name, height, area) => {
  const { positions, normals, indices, bounds } = resolveMesh(name, {});
  expectClose([...bounds.min, ...bounds.max], [-0.5, -height / 2, -0.5, 0.5, height / 2, 0.5], 1e-7);
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => {
    const corners = [...indices.subarray(i * 3, i * 3 + 3)];
    const triangle = new Triangle(...corners.map((index) => new Vector3().fromArray(positions, index * 3)));
    const agreement = triangle.getNormal(new Vector3()).dot(new Vector3().fromArray(normals, corners[0] * 3));
    return { size: triangle.getArea(), agreement };
  });
  expect(Math.min(...triangles.map(({ agreement }) => agreement))).toBeGreaterThan(0.95);
  expect(triangles.reduce((sum, { size }) => sum + size, 0) / area).toBeCloseTo(1, 1.7);
});

test('a plane faces +Y, with an image’s top left at its far left corner', () => {
  const { positions, normals, uv0 } = resolveMesh('plane', {});
  for (let i = 0; i < 4; i++) {
    expectClose(normals.subarray(i * 3, i * 3 + 3), [0, 1, 0]);
    expectClose(uv0.subarray(i * 2, i * 2 + 2), [positions[i * 3] + 0.5, positions[i * 3 + 2] + 0.5]);
  }
});

test('a reference gives the same mesh each time, and anything else gives none', () => {
  const bytes = encodeMesh(resolveMesh('plane', {}));
  const assets = { 'asset:1': { type: 'mesh', name: '', bytes }, 'asset:2': { type: 'image/png', name: '', bytes } };
  expect(resolveMesh('box', {})).toBe(resolveMesh('box', assets));
  expect(resolveMesh('asset:1', assets).indices).toHaveLength(6);
  expect(resolveMesh('asset:1', assets)).toBe(resolveMesh('asset:1', { ...assets }));
  for (const name of [null, 'asset:2', 'asset:3', 'constructor']) expect(resolveMesh(name, assets)).toBeUndefined();
});
