import { expect, test } from 'vitest';
import { RECORD_STRUCTS } from '../../shadows/rules/blitz3d/records.ts';
import { layOutStructs, packStruct, readField } from './structLayout.ts';

test('the shadow buffer is 7312 bytes: a 16-byte header and eight records of 912', () => {
  expect(RECORD_STRUCTS.Shadows).toMatchObject({
    size: 7312,
    fields: { sources: { offset: 16, size: 8 * 912, element: { size: 912 } } },
  });
});

test('values are packed at their offsets, in their types, and read back', () => {
  const { Outer } = layOutStructs(`
struct Inner {
  weight: f32,
  tint: vec3f,
}
struct Outer {
  slot: i32,
  // Not set.
  spare: f32,
  bits: u32,
  on: u32,
  items: array<Inner, 2>,
}`);
  const bytes = packStruct(Outer, {
    slot: -1,
    bits: 2 ** 32 - 2,
    on: true,
    items: [{}, { weight: 0.5, tint: [1, 2, 3] }],
  });
  expect([...new Int32Array(bytes, 0, 4)]).toEqual([-1, 0, -2, 1]);
  expect([...new Float32Array(bytes, 16)]).toEqual([...Array(8).fill(0), 0.5, 0, 0, 0, 1, 2, 3, 0]);

  const { slot, bits, items } = Outer.fields;
  expect([slot, bits].flatMap((field) => readField(bytes, 0, field))).toEqual([-1, 2 ** 32 - 2]);
  expect(readField(bytes, 48, items.element.fields.tint)).toEqual([1, 2, 3]);
});
