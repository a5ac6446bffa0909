import { expect, test } from 'vitest';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { layOutStructs, packStruct, readField } from './structLayout.ts';
import { STRUCTS, STRUCTS_WGSL } from './structs.ts';

test('every struct is laid out as an independent WGSL reader lays it out', () => {
  const theirs = new WgslReflect(STRUCTS_WGSL).structs.map(({ name, size, members }) => ({
    name,
    size,
    members: members.map((member) => [member.name, member.offset, member.size]),
  }));
  const ours = Object.entries(STRUCTS).map(([name, { size, fields }]) => ({
    name,
    size,
    members: Object.entries(fields).map(([member, field]) => [member, field.offset, field.size]),
  }));
  expect(ours).toEqual(theirs);
});

test('the shadow buffer is 7312 bytes: a 16-byte header and eight records of 912', () => {
  expect(STRUCTS.Shadows).toMatchObject({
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
