import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../testing/random.ts';
import { assetReference } from './assets.ts';
import { InputError } from './inputError.ts';
import { decodeMesh, encodeMesh } from './mesh.ts';

/** The last vertex is in no triangle. */
const PLAIN = {
  positions: Float32Array.of(0, 0, 0, 2, 0, 0, 0, 3, -1, 99, 99, 99),
  normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0),
  indices: Uint32Array.of(0, 1, 2, 2, 1, 0),
};
const EXTRAS = {
  uv0: Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1),
  uv1: Float32Array.of(8, 7, 6, 5, 4, 3, 2, 1),
  colors: Uint8Array.from({ length: 16 }, (_, i) => i * 16),
};

test('the stored form is the documented run of little-endian words', () => {
  const bytes = Buffer.from(encodeMesh({ ...PLAIN, uv1: EXTRAS.uv1, partSizes: [3, 3] }));
  const words = (read, from, count) => Array.from({ length: count }, (_, i) => bytes[read]((from + i) * 4));
  expect(bytes.toString('latin1', 0, 4)).toBe('SSM1');
  expect(words('readUInt32LE', 1, 12)).toEqual([2, 4, 6, 2, 3, 3, ...PLAIN.indices]);
  expect(words('readFloatLE', 13, 32)).toEqual([...PLAIN.positions, ...PLAIN.normals, ...EXTRAS.uv1]);
  expect(bytes.length).toBe(45 * 4);
});

test('any choice of attributes comes back, wherever the bytes lie in their buffer', () => {
  const check = ({ extras, offset }) => {
    const input = { ...PLAIN, ...Object.fromEntries(extras) };
    const padded = Buffer.concat([Buffer.alloc(offset), encodeMesh({ ...input, partSizes: [3, 3] })]);
    expect(decodeMesh(padded.subarray(offset))).toEqual({
      ...input,
      parts: [0, 3].map((firstIndex) => ({ firstIndex, indexCount: 3 })),
      bounds: { min: [0, 0, -1], max: [2, 3, 0] },
    });
  };
  forAll({ extras: fc.subarray(Object.entries(EXTRAS)), offset: fc.nat(5) }, check, 40);
});

test.each([
  ['no header', new Uint8Array(7)],
  ['does not start with "SSM1"', new Uint8Array(64)],
  ['shorter than its header says', encodeMesh(PLAIN).subarray(0, -1)],
  ['no triangles', encodeMesh({ ...PLAIN, indices: new Uint32Array(0) })],
  ['parts do not add up', encodeMesh({ ...PLAIN, partSizes: [3] })],
  ['parts do not add up', encodeMesh({ ...PLAIN, partSizes: [2, 4] })],
  ['names a vertex that is not there', encodeMesh({ ...PLAIN, indices: Uint32Array.of(0, 1, 4) })],
  ['position is out of range', encodeMesh({ ...PLAIN, positions: PLAIN.positions.with(1, Number.NaN) })],
])('damage is named: %s', (words, bytes) => {
  expect(() => decodeMesh(bytes)).toThrow(words);
});

test('with any bytes changed, a mesh is sound or is refused as bad input', () => {
  const whole = encodeMesh({ ...PLAIN, ...EXTRAS });
  const check = ({ changes }) => {
    let mesh = null;
    try {
      mesh = decodeMesh(changes.reduce((bytes, [at, value]) => bytes.with(at, value), whole));
    } catch (error) {
      return expect(error).toBeInstanceOf(InputError);
    }
    expect(Math.max(...mesh.indices)).toBeLessThan(mesh.positions.length / 3);
    expect([...mesh.bounds.min, ...mesh.bounds.max].every(Number.isFinite)).toBe(true);
  };
  forAll({ changes: fc.array(fc.tuple(fc.nat(95), fc.nat(255)), { minLength: 1, maxLength: 2 }) }, check, 500);
});

test('a reference is the first half of the bytes’ SHA-256', () => {
  const bytes = Uint8Array.of(9, 1, 2, 3, 9).subarray(1, 4);
  expect(assetReference(bytes)).toBe(`asset:${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}`);
});
